"""A Siamese convolutional network whose feature maps are compared by their L1 distance."""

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


@hookimpl
def register_architectures() -> Iterator[Architecture]:
    yield Architecture(
        "siamese-l1",
        model="sketchzoo_siamese.model:Siamese",
        tasks=("embedding",),
        summary="A network whose last feature map describes a sketch, layout and all.",
        paper='Wang, Duan and Bai, "Deep Sketch Feature for Cross-domain Image Retrieval", '
        "Neurocomputing, 2016.",
        departures=(
            "The network is a small residual one, and its map has 3 × 3 cells of 16 values.",
            "It learns from all the pairs of sketches in a batch, and from no photos.",
        ),
        tiny={"channels": (8, 8, 16), "depth": 4},
    )


@hookimpl
def register_losses() -> Iterator[Loss]:
    yield Loss("l1-pairs", objective="sketchzoo_siamese.model:Pairs")


@hookimpl
def register_models() -> Iterator[ModelSpec]:
    yield ModelSpec(
        "siamese-l1",
        architecture="siamese-l1",
        preprocessing={"size": 48, "pen": 1.1},
        recipe=recipe(3, stage(3e-3, loss="l1-pairs", batch_size=512)),
        init="duet-tiny",
        weights=embedded("siamese-l1"),
        notes=(
            "It starts from the picture branch of duet-tiny. Test sketches search the val ones.",
            QUICKDRAW_NOTE,
        ),
    )
