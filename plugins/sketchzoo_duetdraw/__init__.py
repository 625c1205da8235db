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
    stretched = [("scale", {"p": 0.7, "stretch": 1.06})]
    only = stage(3e-3, stretched, loss="clear-likelihood", batch_size=1536, weight_decay=0.05)
    yield ModelSpec(
        "duet-draw",
        architecture="duet-draw",
        settings={"judge": "sketch-a-net", "components": 16},
        preprocessing={"tolerance": 2, "max_points": 96},
        recipe=recipe(9, only),
        init="duet-tiny",
        weights=embedded("duet-draw"),
        notes=(
            "In training it is told how clear duet-tiny finds each drawing, and in drawing to be "
            "clearer than usual.",
            "It is judged by sketch-a-net, which takes no part in its training or its ranking.",
        ),
        default_for=("generation",),
    )
