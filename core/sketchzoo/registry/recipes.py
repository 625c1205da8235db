"""Shorthand for the recipes and the papers that plugins announce."""

from collections.abc import Iterable, Mapping
from typing import Any

SURVEY = (
    'Xu, Hospedales, Yin, Song, Xiang and Wang, "Deep Learning for Free-Hand Sketch: A Survey", '
    "IEEE TPAMI, 2023."
)
"""The `paper` of the baselines that it compares."""
SPG_NOTE = (
    "It is trained on SPG as SketchGNN split it: 650 sketches of each class. The metrics weigh "
    "points by their ink, which SketchGNN rounds down to whole pixels."
)

FROZEN = (
    "The backbone is DINOv2's small vision Transformer at 168 pixels, which stays frozen. It sees "
    "a sketch as a filled shape, and each side's mean is removed from its features."
)
"""Among the `departures` of the models that train a head on it."""
TINY_BACKBONE = {"backbone": "test_vit", "width": 64, "layers": (1,)}
"""Among their `tiny` settings. It needs no download."""
SKETCHY_NOTE = (
    "It is trained and measured on a subset of Sketchy, with 25 photos and 25 sketches a class, so "
    "its figures cannot be put beside published ones."
)
SKETCHY_UNSEEN = (
    *("bat", "cabin", "cow", "dolphin", "door", "giraffe", "helicopter", "mouse", "pear"),
    *("raccoon", "rhinoceros", "saw", "scissors", "seagull", "skyscraper", "songbird", "sword"),
    *("tree", "wheelchair", "windmill", "window"),
)
"""The classes that ImageNet-1K lacks (Yelamarthi et al., 2018): a zero-shot recipe's `without`."""


def stage(
    learning_rate: float, augmentations: Iterable[tuple[str, Mapping[str, Any]]] = (), **fields: Any
) -> dict[str, Any]:
    """A stage with Muon, as most of the zoo trains. An augmentation is a name and its options."""
    steps = [{"name": name, "options": options} for name, options in augmentations]
    return {"optimizer": "muon", "learning_rate": learning_rate, "augmentations": steps, **fields}


def recipe(minutes: float, *stages: dict[str, Any]) -> dict[str, Any]:
    return {"minutes": minutes, "stages": list(stages)}


def passes(epochs: float, *stages: dict[str, Any]) -> dict[str, Any]:
    """A recipe for a small dataset, which a faster machine must not repeat more often."""
    return {"epochs": epochs, "stages": list(stages)}


def quickdraw_414k(top1: float, top5: float) -> dict[str, float]:
    """A model's `published` figures on that benchmark."""
    return {"top-1 on QuickDraw-414K": top1, "top-5 on QuickDraw-414K": top5}


def parts_recipe(
    minutes: float, learning_rate: float, loss: str = "parts", retraced: float = 0
) -> dict[str, Any]:
    """For a few hundred sketches a class. It mirrors none, since a part may be a left one."""
    augmentations: list[tuple[str, Mapping[str, Any]]] = [
        ("scale", {"stretch": 1.2}),
        ("rotate", {"p": 0.7, "degrees": 12}),
        ("global-mls", {"p": 0.5, "amount": 0.04}),
        ("reverse-strokes", {"p": 0.3}),
        ("shuffle-strokes", {"p": 0.15}),
        *([("retrace", {"p": retraced})] if retraced else []),
    ]
    fields = {"loss": loss, "batch_size": 64, "weight_decay": 0.1, "decay": 0.9}
    return recipe(minutes, stage(learning_rate, augmentations, **fields))
