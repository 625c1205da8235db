"""Making models: with stored weights, or new for training."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal

import torch

from sketchzoo.errors import InputError, ModelError
from sketchzoo.files import PathLike
from sketchzoo.hub import weights
from sketchzoo.hub.building import Budget
from sketchzoo.hub.config import FORMAT_VERSION, WEIGHTS, Config, read_config, typed
from sketchzoo.hub.devices import Precision, usable_device, uses_bfloat16
from sketchzoo.hub.locating import REGISTERED, architecture_of, default_model, locate
from sketchzoo.hub.model import Model
from sketchzoo.hub.recipe import Recipe
from sketchzoo.registry import registry, resolve

Overrides = Mapping[str, Any] | None


def load(
    name: PathLike | None = None,
    *,
    task: str | None = None,
    device: str | torch.device | Literal["auto"] = "auto",
    precision: Precision = "auto",
    **hub_options: Any,
) -> Any:
    """Load a trained model by registered name, as `"owner/repo[@revision]"`, or from a folder.

    The result is a `Model` with its tasks' methods. With `task`, any other kind is refused. With no
    name, it is the default model of that task, or of recognition.
    For the Hub, `hub_options` are `token`, `cache_dir`, `local_files_only` and `force_download`.
    """
    target = usable_device(device)
    uses_bfloat16(precision, target)
    name = REGISTERED + default_model(task or "recognition") if name is None else name
    folder = locate(name, weights=True, **hub_options)
    config = read_config(folder)
    network = model_class(config)
    if task is not None:
        require_task(config, task)
    try:
        stored, _ = weights.read_tensors(folder / WEIGHTS)
    except ModelError as error:
        cached = folder.parent.name == "snapshots"
        how = f" with sketchzoo.load({str(name)!r}, force_download=True)" if cached else ""
        raise ModelError(f"{error}{how}") from None
    with torch.inference_mode(False):
        with Budget(sum(tensor.numel() for tensor in stored.values())):
            model = network(config)
        try:
            model.load_state_dict(weights.dequantize(stored))
        except (RuntimeError, TypeError, ValueError) as error:
            problem = " ".join(str(error).split())[:300]
            raise ModelError(f"the weights in {folder} do not fit its config: {problem}") from None
        model.precision = precision
        return model.to(target).eval()


def create(
    name: str, labels: Sequence[str], settings: Overrides = None, preprocessing: Overrides = None
) -> Any:
    """A registered model with random weights, ready to train. The given fields replace its own."""
    config = new_config(name, labels, settings, preprocessing)
    return model_class(config)(config)


def new_config(
    name: str, labels: Sequence[str], settings: Overrides = None, preprocessing: Overrides = None
) -> Config:
    if isinstance(labels, str) or len(set(labels)) != len(labels):
        raise InputError("expected a list of labels that are all different")
    spec = registry().models[name]
    architecture = registry().architectures[spec.architecture]
    return Config(
        format_version=FORMAT_VERSION,
        name=name,
        architecture=architecture.name,
        plugin=registry().architectures.owners[architecture.name].distribution,
        settings={**spec.settings, **typed(settings or {}, dict, "settings")},
        preprocessing={**spec.preprocessing, **typed(preprocessing or {}, dict, "preprocessing")},
        recipe=typed(dict(spec.recipe), Recipe, "recipe"),
        labels=tuple(map(str, labels)),
    )


def require_task(config: Config, task: str) -> None:
    if registry().tasks[task].name not in architecture_of(config).tasks:
        raise ModelError(f"{config.name} does no {task}; see `sketchzoo list --task {task}`")


def obtain(model: Model | PathLike, task: str | None = None) -> Any:
    """A model as it is, or loaded by its name."""
    if not isinstance(model, Model):
        return load(model, task=task)
    if task is not None:
        require_task(model.config, task)
    return model


def model_class(config: Config) -> type[Model]:
    return resolve(architecture_of(config).model)
