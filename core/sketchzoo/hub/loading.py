"""Making models: with stored weights, or new for training."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, get_args

import torch

from sketchzoo.errors import InputError, ModelError, UnknownNameError
from sketchzoo.files import PathLike
from sketchzoo.hub import weights
from sketchzoo.hub.building import Budget
from sketchzoo.hub.config import FORMAT_VERSION, WEIGHTS, Config, read_config, typed
from sketchzoo.hub.devices import Precision, best_device
from sketchzoo.hub.locating import REGISTERED, architecture_of, default_model, locate
from sketchzoo.hub.model import Model
from sketchzoo.hub.recipe import Recipe
from sketchzoo.registry import registry, resolve


def load(
    name: PathLike | None = None,
    *,
    device: str | torch.device | Literal["auto"] = "auto",
    precision: Precision = "auto",
    **hub_options: Any,
) -> Any:
    """Load a trained model by registered name, as `"owner/repo[@revision]"`, or from a folder.

    With no name it is the default recogniser. The result is a `Model` with its tasks' methods.
    For the Hub, `hub_options` are `token`, `cache_dir`, `local_files_only` and `force_download`.
    """
    if precision not in get_args(Precision):
        raise UnknownNameError("precision", precision, get_args(Precision))
    name = REGISTERED + default_model("recognition") if name is None else name
    folder = locate(name, weights=True, **hub_options)
    config = read_config(folder)
    network = model_class(config)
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
        except RuntimeError as error:
            problem = " ".join(str(error).split())[:300]
            raise ModelError(f"the weights in {folder} do not fit its config: {problem}") from None
        model.precision = precision
        return model.to(best_device() if device == "auto" else device).eval()


def create(name: str, labels: Sequence[str], settings: Mapping[str, Any] | None = None) -> Any:
    """A registered model with random weights, ready to train. `settings` override its own."""
    config = new_config(name, labels, settings)
    return model_class(config)(config)


def new_config(name: str, labels: Sequence[str], settings: Mapping[str, Any] | None) -> Config:
    if isinstance(labels, str) or len(set(labels)) != len(labels):
        raise InputError("expected a list of labels that are all different")
    spec = registry().models[name]
    architecture = registry().architectures[spec.architecture]
    return Config(
        format_version=FORMAT_VERSION,
        name=name,
        architecture=architecture.name,
        plugin=registry().architectures.owners[architecture.name].distribution,
        settings={**spec.settings, **(settings or {})},
        preprocessing=dict(spec.preprocessing),
        recipe=typed(dict(spec.recipe), Recipe, "recipe"),
        notes=spec.notes,
        published=dict(spec.published),
        labels=tuple(map(str, labels)),
    )


def model_class(config: Config) -> type[Model]:
    return resolve(architecture_of(config).model)
