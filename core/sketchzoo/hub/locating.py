"""From what a user calls a model to the folder that holds it. Nothing here imports torch."""

import os
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from sketchzoo.errors import ModelError, UnknownNameError
from sketchzoo.files import PathLike
from sketchzoo.hub.config import CONFIG, WEIGHTS, Config, read_config
from sketchzoo.hub.remote import Repository
from sketchzoo.registry import Architecture, ModelSpec, registry
from sketchzoo.registry.embedded import card_folder, has_weights

REGISTERED = "zoo:"
"""Before a name, this says that the registered model is meant, whatever folders there are."""
HUB_OPTIONS = ("cache_dir", "force_download", "local_files_only", "token")


def default_model(task: str) -> str:
    """The model that a plugin has announced as the default for a task."""
    for spec in registry().models:
        if task in spec.default_for:
            return spec.name
    raise ModelError(f"no model is the default for {task}; name one from `sketchzoo list`")


def architecture_of(config: Config) -> Architecture:
    if config.architecture not in registry().architectures:
        raise ModelError(
            f"the model needs the architecture {config.architecture!r}, which is not installed; "
            f"its config names the plugin {config.plugin!r}, so install that if you trust it"
        )
    return registry().architectures[config.architecture]


def locate(name: PathLike, *, weights: bool = True, **hub_options: Any) -> Path:
    """The folder for a registered name, a Hub repository or a path.

    With `weights=False`, only the config is sure to be in it.
    """
    for option in hub_options:
        if option not in HUB_OPTIONS:
            raise UnknownNameError("option", option, HUB_OPTIONS)
    found = identify(name, hub_options.get("cache_dir"))
    if isinstance(found, ModelSpec):
        found = _weights_of(found) if weights else card_folder(found) or _weights_of(found)
    if isinstance(found, Path):
        return found
    folder = found.download(CONFIG, **hub_options).parent
    if weights:
        architecture_of(read_config(folder))
        # A branch can move between two requests, so the weights come from the config's commit.
        found.at(folder.name).download(WEIGHTS, **hub_options)
    return folder


def identify(name: PathLike, cache_dir: str | Path | None = None) -> ModelSpec | Repository | Path:
    """What a name stands for, found without the network. One with two meanings is refused."""
    if isinstance(name, str) and name.startswith(REGISTERED):
        return registry().models[name.removeprefix(REGISTERED)]
    # Unlike pathlib, os.path raises nothing for an unknown `~user` or for a name too long.
    folder = Path(os.path.expanduser(name))  # noqa: PTH111
    is_model = os.path.isfile(folder / CONFIG)  # noqa: PTH113
    if not isinstance(name, str):
        return _existing(folder)
    if name in registry().models:
        spec = registry().models[name]
        if not is_model or folder.resolve() == spec.weights:
            return spec
        if has_weights(spec):
            raise _ambiguous(name, "a registered model", REGISTERED + name)
    elif repository := Repository.parse(name):
        if is_model and not repository.revision and repository.is_in_cache(cache_dir):
            raise _ambiguous(name, "a Hub repository", f"{name}@main")
        if not is_model and (repository.revision or not folder.parent.is_dir()):
            return repository
        if not is_model:
            raise ModelError(f"{_absence(folder)}; for the Hub repository, write '{name}@main'")
    elif name == folder.name and not os.path.exists(folder):  # noqa: PTH110
        raise UnknownNameError("model", name, [*registry().models.entries, *_models_in(Path())])
    elif not name:
        raise ModelError("got an empty name; expected a registered name, owner/repo or a folder")
    return _existing(folder)


def _weights_of(spec: ModelSpec) -> Repository | Path:
    if not has_weights(spec):
        command = f"sketchzoo train {spec.name} --data PATH --out DIR"
        kin = [
            m.name
            for m in registry().models
            if m.architecture == spec.architecture and has_weights(m)
        ]
        hint = f", or load {kin[0]}, which has" if kin else ""
        raise ModelError(f"{spec.name} has no weights; train it with `{command}`{hint}")
    found = spec.weights if isinstance(spec.weights, Path) else Repository.parse(str(spec.weights))
    if found is None:
        raise ModelError(
            f"the plugin of {spec.name} gives its weights as {spec.weights!r}; "
            "expected a pathlib.Path or 'owner/repo@revision'"
        )
    return found


def _existing(folder: Path) -> Path:
    if not os.path.isdir(folder):  # noqa: PTH112
        raise ModelError(
            f"{_absence(folder)}; expected a registered name, owner/repo[@revision] or a folder"
        )
    return folder


def _absence(folder: Path) -> str:
    nearest = get_close_matches(folder.name, _models_in(folder.parent), n=1)
    hint = f" (did you mean {str(folder.parent / nearest[0])!r}?)" if nearest else ""
    return f"{str(folder)!r} is not a model's folder{hint}"


def _models_in(parent: Path) -> list[str]:
    try:
        return [config.parent.name for config in parent.glob(f"*/{CONFIG}")]
    except OSError, ValueError:
        return []


def _ambiguous(name: str, other: str, spelling: str) -> ModelError:
    return ModelError(
        f"{name!r} is both a folder here and {other}; "
        f"write './{name}' for the first or {spelling!r} for the second"
    )
