"""SketchMate: short binary codes for sketches, from a convolutional and a recurrent network."""

from collections.abc import Iterator
from typing import Any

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

NETWORK = ("picture*", "summary.*", "pen.*", "join.*", "head.*")
PUBLISHED = {16: 0.606, 24: 0.639, 32: 0.652, 64: 0.679}


@hookimpl
def register_architectures() -> Iterator[Architecture]:
    yield Architecture(
        "sketchmate",
        model="sketchzoo_sketchmate.model:SketchMate",
        tasks=("hashing", "embedding", "recognition"),
        summary="A convolutional network and a GRU, joined late, with a layer that gives bits.",
        paper='Xu, Huang, Yuan, Pang, Song, Xiang, Hospedales, Ma and Guo, "SketchMate: Deep '
        'Hashing for Million-Scale Human Sketch Retrieval", CVPR, 2018.',
        departures=(
            "The branches are small, and each keeps its own classifier beside the joint one.",
            "The code layer reads the probabilities of the classes, not the features, and it "
            "learns while the rest is frozen.",
            "One model has all lengths: a shorter code is the start of a longer one.",
        ),
        tiny={"channels": (8, 8, 16), "summary": 32, "pen": {"width": 8, "layers": 1, "head": 16}},
    )


@hookimpl
def register_losses() -> Iterator[Loss]:
    yield Loss("sketchmate", objective="sketchzoo_sketchmate.objective:CodeLoss")


@hookimpl
def register_models() -> Iterator[ModelSpec]:
    codes: dict[str, Any] = {
        "loss": "sketchmate",
        "optimizer": "adamw",
        "batch_size": 512,
        "frozen": NETWORK,
    }
    yield ModelSpec(
        "sketchmate",
        architecture="sketchmate",
        settings={"pen_start": "bigru-small"},
        recipe=recipe(
            14,
            stage(7e-4, options={"teacher": "duet-base"}, decay=0.9, share=11),
            stage(0.05, share=2, **codes),
            stage(0.01, options={"center": 0.01, "quantisation": 1e-4}, **codes),
        ),
        init="duet-base",
        weights=embedded("sketchmate"),
        published={f"mAP at {bits} bits": v for bits, v in PUBLISHED.items()},
        notes=(
            "Its branches start from the picture branch of duet-base and from bigru-small, which "
            "were trained alone. Joined, they are distilled from duet-base. The test sketches "
            "search the val ones.",
            QUICKDRAW_NOTE,
        ),
    )
