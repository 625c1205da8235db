"""The Multi-Graph Transformer: a recogniser that attends along three graphs of pen points."""

from collections.abc import Iterator
from typing import Any

from sketchzoo import hookimpl
from sketchzoo.registry import (
    QUICKDRAW_NOTE,
    Architecture,
    ModelSpec,
    embedded,
    quickdraw_414k,
    recipe,
    stage,
)

WIDENED = (
    "A narrow network was trained first. It was then doubled in width without changing its "
    "function, and trained again at each width; the table of runs lists them. Nearly all of the "
    "training was at a width of 64. From the third run on, it also learnt from the answers of "
    "duet-base (distillation)."
)
TAUGHT: dict[str, Any] = {"options": {"teacher": "duet-base"}, "warmup": 0.1, "decay": 0.9}


@hookimpl
def register_architectures() -> Iterator[Architecture]:
    yield Architecture(
        "mgt",
        model="sketchzoo_mgt.model:MultiGraphTransformer",
        tasks=("recognition",),
        summary="A Transformer whose attention follows three graphs over a sketch's pen points.",
        paper='Xu, Joshi and Bresson, "Multi-Graph Transformer for Free-Hand Sketch Recognition", '
        "IEEE TNNLS, 2021.",
        departures=(
            "Sketches are packed, not padded, so batch norm's statistics cover real points only.",
            "A sketch is centred, scaled and simplified to at most 100 points, not cut off there.",
            "Coordinates enter between -1 and 1, not between 0 and 255.",
            "Training uses Muon, larger learning rates, another initialisation and no dropout. "
            "Dropout, where it is set, skips the inputs of the queries, keys and values.",
        ),
        tiny={"width": 8, "layers": 1},
    )


def _recipe(minutes: float, learning_rate: float, **fields: Any) -> dict[str, Any]:
    return recipe(minutes, stage(learning_rate, options={"smoothing": 0.05}) | fields)


@hookimpl
def register_models() -> Iterator[ModelSpec]:
    yield ModelSpec(
        "mgt-tiny", architecture="mgt", settings={"width": 32}, recipe=_recipe(10, 7e-3, decay=0.3)
    )
    yield ModelSpec(
        "mgt-small", architecture="mgt", settings={"width": 64}, recipe=_recipe(50, 2e-3, decay=0.8)
    )
    yield ModelSpec(
        "mgt-base",
        architecture="mgt",
        settings={"width": 128},
        recipe=_recipe(11, 2e-4, batch_size=384, **TAUGHT),
        weights=embedded("mgt-base"),
        published=quickdraw_414k(0.7070, 0.9030),
        notes=(WIDENED, QUICKDRAW_NOTE),
    )
    yield ModelSpec(
        "mgt-large",
        architecture="mgt",
        settings={"width": 256},
        recipe=_recipe(15, 6e-5, batch_size=384, **TAUGHT),
        weights=embedded("mgt-large"),
        published=quickdraw_414k(0.7280, 0.9106),
        notes=(WIDENED, QUICKDRAW_NOTE),
    )
