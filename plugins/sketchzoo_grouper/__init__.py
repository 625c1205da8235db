"""Universal perceptual grouping: one model that groups the strokes of any class."""

from collections.abc import Iterator

from sketchzoo import hookimpl
from sketchzoo.registry import SPG_NOTE, Architecture, Loss, ModelSpec, embedded, parts_recipe

UNSEEN = ["ambulance", "backpack", "cactus", "coffee_cup", "duck"]


@hookimpl
def register_architectures() -> Iterator[Architecture]:
    yield Architecture(
        "grouper",
        model="sketchzoo_grouper.model:UniversalGrouper",
        tasks=("grouping",),
        summary="A recurrent auto-encoder whose features tell which pieces belong together.",
        paper='Li, Pang, Song, Song, Xiang, Hospedales and Zhang, "Universal Sketch Perceptual '
        'Grouping", ECCV, 2018.',
        departures=(
            "Its unit is a piece of a few even points, and a group holds whole strokes.",
            "A piece's feature comes from the encoder's states and its own shape, as well as from "
            "the decoder's state, and a hidden layer compares two features.",
            "The decoder predicts the next move, not the one that it has just read.",
            "Redrawing weighs 0.1, not 0.5, and the triplets' margin is 0.05 on mean distances.",
            "Groups are merged by their mean affinity. Training uses Muon.",
        ),
        tiny={"hidden": 16, "code": 16, "features": 16},
    )


@hookimpl
def register_losses() -> Iterator[Loss]:
    yield Loss("grouping", objective="sketchzoo_grouper.objective:GroupingLoss")


@hookimpl
def register_models() -> Iterator[ModelSpec]:
    yield ModelSpec(
        "grouper",
        architecture="grouper",
        preprocessing={"pieces": 20, "run": 4},
        recipe=parts_recipe(1.5, 4e-3, loss="grouping"),
        weights=embedded("grouper"),
        notes=(f"It was trained without {', '.join(UNSEEN)}: the unseen classes.", SPG_NOTE),
    )
