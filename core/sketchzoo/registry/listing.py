"""The list of models, read from their cards. It builds no network and downloads nothing."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml

from sketchzoo.errors import UnknownNameError
from sketchzoo.registry.descriptions import ModelSpec
from sketchzoo.registry.embedded import CARD, card_folder, has_weights
from sketchzoo.registry.host import registry


@dataclass(frozen=True)
class Metric:
    dataset: str
    split: str
    metric: str
    value: float


@dataclass(frozen=True)
class ModelInfo:
    name: str
    tasks: tuple[str, ...]
    plugin: str
    pretrained: bool
    parameters: int | None
    """Known for the models that come with a card."""
    metrics: tuple[Metric, ...]


def list_models(task: str | None = None, pretrained: bool | None = None) -> list[ModelInfo]:
    """The registered models, optionally only those of a task, or with or without weights."""
    if task is not None and task not in registry().tasks:
        raise UnknownNameError("task", task, registry().tasks.entries)
    return [
        info
        for info in map(model_info, registry().models)
        if task in (None, *info.tasks) and pretrained in (None, info.pretrained)
    ]


def model_info(spec: ModelSpec) -> ModelInfo:
    folder = card_folder(spec)
    header = _card_header(folder / CARD) if folder else {}
    metrics = [
        Metric(result["dataset"]["type"], result["dataset"]["split"], each["type"], each["value"])
        for entry in header.get("model-index", ())
        for result in entry["results"]
        for each in result["metrics"]
    ]
    return ModelInfo(
        name=spec.name,
        tasks=registry().architectures[spec.architecture].tasks,
        plugin=registry().models.owners[spec.name].name,
        pretrained=has_weights(spec),
        parameters=header.get("parameters"),
        metrics=tuple(metrics),
    )


def _card_header(card: Path) -> dict[str, Any]:
    text = card.read_text("utf-8-sig") if card.is_file() else ""
    return yaml.safe_load(text.split("\n---\n")[0]) if text.startswith("---\n") else {}


def shown(metric: str, value: float, digits: int = 2) -> str:
    """A fraction as a percentage. A metric of another kind has its unit in brackets in its name."""
    return f"{value:.{digits + 1}f}" if "(" in metric else f"{value:.{digits}%}"
