"""Features learnt without labels, by telling how a sketch was turned and deformed."""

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
        "rot-def",
        model="sketchzoo_rotdef.model:RotDef",
        tasks=("recognition",),
        summary="A linear probe on features that were learnt from rotations and deformations.",
        paper='Xu, Song, Yin, Song and Wang, "Deep Self-Supervised Representation Learning for '
        'Free-Hand Sketch", IEEE TCSVT, 2020.',
        departures=(
            "The picture branch is a small residual network at 64 pixels, not AlexNet.",
            "Each branch learns both tasks at once, where the paper has a network for each.",
            "A deformed sketch is fitted to the frame again. Training uses Muon.",
        ),
        tiny={"channels": (8, 8, 16), "filters": 4, "hidden": 32},
    )


@hookimpl
def register_losses() -> Iterator[Loss]:
    yield Loss("rot-def", objective="sketchzoo_rotdef.pretext:Pretext")


@hookimpl
def register_models() -> Iterator[ModelSpec]:
    probe = stage(3e-3, frozen=("picture.*", "points.*"))
    yield ModelSpec(
        "rot-def",
        architecture="rot-def",
        recipe=recipe(9, stage(4e-3, loss="rot-def", share=2), probe),
        weights=embedded("rot-def"),
        notes=("Only its last, linear layer has seen labels.", QUICKDRAW_NOTE),
    )
