"""Sketch-a-Net, the first network designed for sketches, and its multi-scale ensemble."""

from collections.abc import Iterator

from sketchzoo import hookimpl
from sketchzoo.registry import (
    QUICKDRAW_NOTE,
    Architecture,
    Loss,
    ModelSpec,
    embedded,
    recipe,
    stage,
)

PAPER = 'Yu, Yang, Song, Xiang and Hospedales, "Sketch-a-Net that Beats Humans", BMVC, 2015.'
DEPARTURES = (
    "A sketch is drawn to fill the 225 pixels. There are no random crops, nor ten at test time.",
    "Training uses Muon. It hardly repeats a drawing, so it has no dropout or augmentation.",
)
SMALL = {"width": 16, "hidden": 128}


@hookimpl
def register_architectures() -> Iterator[Architecture]:
    yield Architecture(
        "sketch-a-net",
        model="sketchzoo_sketchanet.model:SketchANet",
        tasks=("recognition",),
        summary="A convolutional network with large first filters and overlapping pools.",
        paper=PAPER,
        departures=DEPARTURES,
        tiny={"width": 4, "hidden": 32},
    )
    yield Architecture(
        "sketch-a-net-ensemble",
        model="sketchzoo_sketchanet.ensemble:Ensemble",
        tasks=("recognition",),
        summary="Sketch-a-Nets on ever more blurred pictures, joined by joint Bayesian fusion.",
        paper=PAPER,
        departures=(
            *DEPARTURES,
            "A sketch is compared with each class's examples as one set, not with each example "
            "before a vote. That needs no stored examples.",
        ),
        tiny={"width": 4, "hidden": 16, "scales": (1, 0.25)},
    )


@hookimpl
def register_losses() -> Iterator[Loss]:
    yield Loss("joint-bayesian", objective="sketchzoo_sketchanet.fusion:JointBayesian")


@hookimpl
def register_models() -> Iterator[ModelSpec]:
    yield ModelSpec(
        "sketch-a-net",
        architecture="sketch-a-net",
        recipe=recipe(30, stage(3e-4, batch_size=128, warmup=0.05, decay=0.95)),
        weights=embedded("sketch-a-net"),
        notes=(
            "A narrow network was trained first, and then widened to the published size without "
            "changing its function and trained on; the table of runs lists them. It learnt from "
            "the labels alone and from no other model, so it can judge those.",
            QUICKDRAW_NOTE,
        ),
    )
    for name, settings in {
        "sketch-a-net-small": SMALL,
        "sketch-a-net-six-small": {**SMALL, "channels": 6},
    }.items():
        yield ModelSpec(
            name, architecture="sketch-a-net", settings=settings, recipe=recipe(20, stage(3e-3))
        )
    yield ModelSpec(
        "sketch-a-net-ensemble-small",
        architecture="sketch-a-net-ensemble",
        settings=SMALL,
        recipe=recipe(100, stage(3e-3, loss="joint-bayesian")),
    )
