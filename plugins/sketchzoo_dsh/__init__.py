"""Deep Sketch Hashing: binary codes in which sketches and photos of a class agree."""

from collections.abc import Iterator

from sketchzoo import hookimpl
from sketchzoo.registry import (
    FROZEN,
    SKETCHY_NOTE,
    TINY_BACKBONE,
    Architecture,
    Loss,
    ModelSpec,
    embedded,
    passes,
    stage,
)


@hookimpl
def register_architectures() -> Iterator[Architecture]:
    yield Architecture(
        "dsh",
        model="sketchzoo_dsh.model:DeepSketchHashing",
        tasks=("hashing", "embedding"),
        summary="Three streams: the photo, its contours and the sketch. The last two are tied.",
        paper='Liu, Shen, Shen, Liu and Shao, "Deep Sketch Hashing: Fast Free-hand Sketch-Based '
        'Image Retrieval", CVPR, 2017.',
        departures=(
            FROZEN,
            "The contours are Canny's edges, and the tied stream starts from duet-tiny.",
            "Each class has one code, which is relaxed and learnt along with the networks. The "
            "paper solves for a code of each picture, bit by bit.",
            "One model has all lengths: a shorter code is the start of a longer one.",
        ),
        tiny={**TINY_BACKBONE, "channels": (8, 8, 8), "hidden": 32, "words": None},
    )


@hookimpl
def register_losses() -> Iterator[Loss]:
    yield Loss("dsh", objective="sketchzoo_dsh.objective:Agreement")


@hookimpl
def register_models() -> Iterator[ModelSpec]:
    yield ModelSpec(
        "dsh",
        architecture="dsh",
        recipe=passes(25, stage(3e-3, loss="dsh", optimizer="adamw", weight_decay=0.1)),
        init="duet-tiny",
        weights=embedded("dsh"),
        notes=(SKETCHY_NOTE,),
    )
