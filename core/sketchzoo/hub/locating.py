"""From what a user calls a model to the folder that holds it."""

from pathlib import Path
from typing import Any

from sketchzoo.errors import ModelError
from sketchzoo.files import PathLike
from sketchzoo.registry import registry


def default_model(task: str) -> str:
    """The model that a plugin has announced as the default for a task."""
    for spec in registry().models:
        if task in spec.default_for:
            return spec.name
    raise ModelError(f"no model is the default for {task}; name one from `sketchzoo list`")


def locate(name: PathLike, **hub_options: Any) -> Path:
    """The folder for a registered name, a Hub repository or a path."""
    if Path(name).is_dir():
        return Path(name)
    weights = registry().models[str(name)].weights
    if weights is None or not Path(weights).is_dir():
        raise ModelError(
            f"{name} has no weights; train it with `sketchzoo train {name} --data PATH --out DIR`"
        )
    return Path(weights)
