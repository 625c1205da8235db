"""Sketch-GAN: a discriminator that has seen no labels, as an encoder of sketches."""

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
        "sketch-gan",
        model="sketchzoo_sketchgan.model:Discriminator",
        tasks=("embedding",),
        summary="The discriminator of a GAN without its last layer. It learns from no labels.",
        paper='Creswell and Bharath, "Adversarial Training for Sketch Retrieval", ECCV Workshops, '
        "2016.",
        departures=(
            "The pictures have 32 pixels a side. The generator is not stored.",
            "The discriminator also learns to pair two bent copies of a sketch, with no labels.",
            "The features are whitened, by their statistics on the training sketches.",
        ),
        tiny={"width": 8, "dimensions": 4},
    )


@hookimpl
def register_losses() -> Iterator[Loss]:
    yield Loss("sketch-gan", objective="sketchzoo_sketchgan.game:Game")


@hookimpl
def register_models() -> Iterator[ModelSpec]:
    game = stage(2e-3, loss="sketch-gan", batch_size=256, decay=0.5)
    yield ModelSpec(
        "sketch-gan",
        architecture="sketch-gan",
        preprocessing={"size": 32, "pen": 1.0},
        recipe=recipe(3, game) | {"balance": False},
        weights=embedded("sketch-gan"),
        notes=("The test sketches search the val ones.", QUICKDRAW_NOTE),
    )
