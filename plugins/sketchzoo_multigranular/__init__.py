"""Multi-granular transfer: a trained network is fine-tuned in two rounds, from coarse to fine."""

from collections.abc import Iterator

from sketchzoo import hookimpl
from sketchzoo.registry import Architecture, Augmentation, ModelSpec, embedded, stage

# `scramble` changes no pixel, but needs strokes, so each picture is traced only once.
AUGMENTATIONS = [("mirror", {}), ("rotate", {"degrees": 12}), ("scale", {}), ("scramble", {"p": 0})]


@hookimpl
def register_architectures() -> Iterator[Architecture]:
    yield Architecture(
        "multi-granular",
        model="sketchzoo_multigranular.model:Transfer",
        tasks=("recognition",),
        summary="A picture network, fine-tuned first on partial sketches and then on whole ones.",
        paper='The thesis "Sketch Recognition Using Deep Learning".',
        departures=(
            "Its abstract is all that we had, so this is our reading. In the first round the upper "
            "layers learn from a third, two thirds or all of the ink. In the second, all layers "
            "learn from whole sketches, at a tenth of the rate.",
            "A picture has no order of drawing, so its ink is taken in the order of tracing.",
        ),
        tiny={"channels": (8, 8, 16), "summary": 32},
    )


@hookimpl
def register_augmentations() -> Iterator[Augmentation]:
    function = "sketchzoo_multigranular.granularity:granularities"
    yield Augmentation("granularities", function=function, pictures=False)


@hookimpl
def register_models() -> Iterator[ModelSpec]:
    common = {"optimizer": "adamw", "batch_size": 32, "warmup": 0.1}
    lower = ("picture.stages.0.*", "picture.stages.1.*")
    coarse = stage(2e-3, [("granularities", {}), *AUGMENTATIONS], frozen=lower, **common)
    yield ModelSpec(
        "multi-granular",
        architecture="multi-granular",
        recipe={"epochs": 12, "stages": [coarse, stage(2e-4, AUGMENTATIONS, **common)]},
        init="duet-base",
        weights=embedded("multi-granular"),
        notes=(
            "It knows 40 of TU-Berlin's 250 classes, from 40 sketches of each. It starts from the "
            "picture branch of duet-base, so it has seen most of them in QuickDraw.",
        ),
    )
