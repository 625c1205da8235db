"""The recurrent baselines of the sketch survey: LSTM and GRU, one way and both ways."""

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

# Name: cell, whether it reads both ways, layers, and the published top-1 and top-5.
PUBLISHED = {
    "lstm": ("lstm", False, 5, 0.6068, 0.8416),
    "bilstm": ("lstm", True, 4, 0.6665, 0.8820),
    "gru": ("gru", False, 5, 0.6224, 0.8574),
    "bigru": ("gru", True, 5, 0.6768, 0.8854),
}


@hookimpl
def register_architectures() -> Iterator[Architecture]:
    yield Architecture(
        "recurrent",
        model="sketchzoo_recurrent.model:Recurrent",
        tasks=("recognition",),
        summary="Stacked recurrent layers that read the pen's points in the order of drawing.",
        paper=SURVEY,
        departures=(
            "The states are averaged over the sketch's points, not read after the padding.",
            "A sketch is centred, scaled to lie between -1 and 1, and simplified until it fits.",
            "Training uses Muon and no dropout.",
        ),
        tiny={"width": 16, "layers": 1, "head": 32},
    )


@hookimpl
def register_models() -> Iterator[ModelSpec]:
    for name, (cell, both_ways, layers, *figures) in PUBLISHED.items():
        yield ModelSpec(
            name,
            architecture="recurrent",
            settings={"cell": cell, "both_ways": both_ways, "layers": layers},
            recipe=recipe(240, stage(2e-3)),
            published=quickdraw_414k(*figures),
        )
    yield ModelSpec(
        "bigru-small",
        architecture="recurrent",
        settings={"width": 96, "layers": 2, "head": 384},
        preprocessing={"max_points": 48, "moves": True},
        recipe=recipe(12, stage(6e-3)),
        weights=embedded("bigru-small"),
        published=quickdraw_414k(*PUBLISHED["bigru"][3:]),
        notes=(
            "It has two layers of 96 where the published one has five of 256, and reads at most "
            "48 points, each with the pen's move to it.",
            QUICKDRAW_NOTE,
        ),
    )
