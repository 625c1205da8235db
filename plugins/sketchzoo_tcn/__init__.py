"""The textual convolutional network: filters of many widths slide along the pen's points."""

from collections.abc import Iterator

from sketchzoo import hookimpl
from sketchzoo.registry import (
    QUICKDRAW_NOTE,
    SURVEY,
    Architecture,
    ModelSpec,
    embedded,
    quickdraw_414k,
    recipe,
    stage,
)

PUBLISHED = quickdraw_414k(0.5511, 0.8020)


@hookimpl
def register_architectures() -> Iterator[Architecture]:
    yield Architecture(
        "tcn",
        model="sketchzoo_tcn.model:TCN",
        tasks=("recognition",),
        summary="Filters of ten widths slide along the pen's points; each keeps its best response.",
        paper=SURVEY,
        departures=(
            "A sketch is centred, scaled to lie between -1 and 1, and simplified until it fits.",
            "Padding is zeros, not -1.",
            "Training uses Muon.",
        ),
        tiny={"filters": 4, "hidden": 32},
    )


@hookimpl
def register_models() -> Iterator[ModelSpec]:
    yield ModelSpec("tcn", architecture="tcn", recipe=recipe(20, stage(4e-3)), published=PUBLISHED)
    yield ModelSpec(
        "tcn-small",
        architecture="tcn",
        settings={"hidden": 768},
        preprocessing={"max_points": 64, "moves": True},
        recipe=recipe(4, stage(6e-3)),
        weights=embedded("tcn-small"),
        published=PUBLISHED,
        notes=(
            "Its hidden layer has 768 units where the published one has 4,096, and it reads at "
            "most 64 points, each with the pen's move to it.",
            QUICKDRAW_NOTE,
        ),
    )
