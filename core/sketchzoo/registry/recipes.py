"""Shorthand for the recipes and the papers that plugins announce."""

from collections.abc import Iterable, Mapping
from typing import Any

SURVEY = (
    'Xu, Hospedales, Yin, Song, Xiang and Wang, "Deep Learning for Free-Hand Sketch: A Survey", '
    "IEEE TPAMI, 2023."
)
"""The `paper` of the baselines that it compares."""


def stage(
    learning_rate: float, augmentations: Iterable[tuple[str, Mapping[str, Any]]] = (), **fields: Any
) -> dict[str, Any]:
    """A stage with Muon, as most of the zoo trains. An augmentation is a name and its options."""
    steps = [{"name": name, "options": options} for name, options in augmentations]
    return {"optimizer": "muon", "learning_rate": learning_rate, "augmentations": steps, **fields}


def recipe(minutes: float, *stages: dict[str, Any]) -> dict[str, Any]:
    return {"minutes": minutes, "stages": list(stages)}


def quickdraw_414k(top1: float, top5: float) -> dict[str, float]:
    """A model's `published` figures on that benchmark."""
    return {"top-1 on QuickDraw-414K": top1, "top-5 on QuickDraw-414K": top5}
