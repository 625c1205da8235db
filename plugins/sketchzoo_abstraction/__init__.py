"""Learned abstraction: two agents that choose which of a sketch's ink to keep."""

from collections.abc import Iterator

from sketchzoo import hookimpl
from sketchzoo.registry import Architecture, Augmentation, Loss, ModelSpec, embedded, recipe, stage

LEARNING = (
    "The reward is the probability that duet-tiny gives the true class, over all 345 classes, "
    "less the mean of several tries on the same sketch. Training uses Muon."
)
ADVISER = (
    "It draws 32 choices around the policy's own, and keeps the one in which duet-tiny best sees "
    "the goal, or else what it sees in the whole sketch. It holds that Duet, unchanged."
)
NOTE = "It is judged by sketch-a-net, which took no part in its training."


@hookimpl
def register_architectures() -> Iterator[Architecture]:
    yield Architecture(
        "abstraction",
        model="sketchzoo_abstraction.keeping:KeepOrDrop",
        tasks=("abstraction",),
        summary="A policy that keeps or drops each piece, so a sketch stays recognisable.",
        paper='Muhammad, Yang, Song, Xiang and Hospedales, "Learning Deep Sketch Abstraction", '
        "CVPR, 2018.",
        departures=(
            "All pieces are decided at once, and the policy is told how much ink may stay.",
            ADVISER,
            LEARNING,
        ),
        tiny={"width": 16},
    )
    yield Architecture(
        "goal-abstraction",
        model="sketchzoo_abstraction.picking:Picker",
        tasks=("abstraction",),
        summary="An agent that picks strokes in the order that shows a goal with the least ink.",
        paper='Muhammad, Yang, Hospedales, Xiang and Song, "Goal-Driven Sequential Data '
        'Abstraction", ICCV, 2019.',
        departures=(
            "The budget is a share of the ink, not a number of strokes.",
            ADVISER,
            LEARNING,
        ),
        tiny={"width": 16},
    )


@hookimpl
def register_augmentations() -> Iterator[Augmentation]:
    yield Augmentation("abstract", function=f"{__name__}.augmenting:abstract", pictures=False)


@hookimpl
def register_losses() -> Iterator[Loss]:
    yield Loss("reinforce", objective="sketchzoo_abstraction.objective:Reinforce")


@hookimpl
def register_models() -> Iterator[ModelSpec]:
    for name in ("abstraction", "goal-abstraction"):
        options = {"teacher": "duet-tiny"}
        yield ModelSpec(
            name,
            architecture=name,
            settings={"judge": "sketch-a-net"},
            preprocessing={"pieces": 16, "run": 5},
            recipe=recipe(3, stage(2e-3, loss="reinforce", options=options, batch_size=128)),
            init="duet-tiny",
            weights=embedded(name),
            notes=(NOTE,),
        )
