"""Duet: a recogniser that reads a sketch both as a picture and as the pen's trace."""

from collections.abc import Iterator
from typing import Any

from sketchzoo import hookimpl
from sketchzoo.registry import (
    QUICKDRAW_NOTE,
    SPG_NOTE,
    Architecture,
    Loss,
    ModelSpec,
    embedded,
    parts_recipe,
    recipe,
    stage,
)

# Most sketches stay as they were drawn. The rest stand for the other ways in which drawings come.
AUGMENTATIONS = [
    ("mirror", {"p": 0.15}),
    ("scale", {"p": 0.5, "stretch": 1.12}),
    ("rotate", {"p": 0.4, "degrees": 10}),
    ("rotate", {"p": 0.08, "degrees": 45}),
    ("bezier-pivots", {"p": 0.15, "amount": 0.006}),
    ("noise-strokes", {"p": 0.05}),
    ("stop-early", {"p": 0.08}),
    ("scramble", {"p": 0.2}),
    ("retrace", {"p": 0.02}),
]


@hookimpl
def register_architectures() -> Iterator[Architecture]:
    yield Architecture(
        "duet",
        model="sketchzoo_duet.model:Duet",
        tasks=("recognition", "embedding"),
        summary="A convolutional network on the picture, beside a Transformer on the pen's trace.",
        tiny={"width": 32, "layers": 1, "channels": (8, 8, 16), "summary": 32, "features": 32},
    )
    yield Architecture(
        "duet-parts",
        model="sketchzoo_duet.parts:DuetParts",
        tasks=("segmentation",),
        summary="A Transformer on the pieces of the strokes, started from Duet's pen branch. It "
        "holds that Duet too, unchanged, to find the category when none is given.",
        tiny={"width": 32, "layers": 1},
    )


@hookimpl
def register_losses() -> Iterator[Loss]:
    yield Loss("duet", objective="sketchzoo_duet.objective:DuetLoss")


def _recipe(minutes: float, learning_rate: float, **options: Any) -> dict[str, Any]:
    fields = {"loss": "duet", "options": options, "weight_decay": 0.05, "batch_size": 512}
    return recipe(minutes, stage(learning_rate, AUGMENTATIONS, **fields))


@hookimpl
def register_models() -> Iterator[ModelSpec]:
    yield ModelSpec(
        "duet-base",
        architecture="duet",
        recipe=_recipe(45, 3e-3, smoothing=0.02),
        weights=embedded("duet-base"),
        notes=(QUICKDRAW_NOTE,),
        default_for=("recognition",),
    )
    yield ModelSpec(
        "duet-tiny",
        architecture="duet",
        settings={
            "width": 96,
            "layers": 3,
            "channels": (32, 48, 96),
            "blocks": (0, 1, 1),
            "summary": 192,
            "features": 512,
        },
        preprocessing={"samples": 64, "size": 48, "pen": 1.1},
        recipe=_recipe(13, 4e-3, teacher="duet-base"),
        weights=embedded("duet-tiny"),
        notes=("It is distilled from duet-base.", QUICKDRAW_NOTE),
    )
    yield ModelSpec(
        "duet-parts",
        architecture="duet-parts",
        preprocessing={"pieces": 20, "run": 6},
        recipe=parts_recipe(6, 3e-3, retraced=0.04),
        init="duet-tiny",
        weights=embedded("duet-parts"),
        notes=(SPG_NOTE, "Its run adds mirror images, since SPG has no left or right parts."),
        default_for=("segmentation",),
    )
