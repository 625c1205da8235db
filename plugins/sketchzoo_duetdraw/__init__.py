"""The zoo's own generator, which draws any of its classes."""

from collections.abc import Iterator

from sketchzoo import hookimpl
from sketchzoo.registry import Architecture, Loss, ModelSpec, embedded, recipe, stage


@hookimpl
def register_architectures() -> Iterator[Architecture]:
    yield Architecture(
        "duet-draw",
        model="sketchzoo_duetdraw.model:DuetDraw",
        tasks=("generation",),
        summary="A Transformer that draws a given class point by point. It holds a Duet, "
        "unchanged, and draws again what that does not recognise.",
        tiny={"width": 32, "layers": 1, "judge": None},
    )


@hookimpl
def register_losses() -> Iterator[Loss]:
    yield Loss("clear-likelihood", objective="sketchzoo_duetdraw.objective:ClearLikelihood")


@hookimpl
def register_models() -> Iterator[ModelSpec]:
    only = stage(4e-3, loss="clear-likelihood", batch_size=224, weight_decay=0.03)
    yield ModelSpec(
        "duet-draw",
        architecture="duet-draw",
        settings={"judge": "sketch-a-net", "components": 12},
        preprocessing={"tolerance": 3.5, "max_points": 72},
        recipe=recipe(42, only),
        init="duet-tiny",
        weights=embedded("duet-draw"),
        notes=(
            "It learns from the drawings that duet-tiny finds clearer than usual for their class.",
            "It is judged by sketch-a-net, which takes no part in its training or its ranking.",
        ),
        default_for=("generation",),
    )
