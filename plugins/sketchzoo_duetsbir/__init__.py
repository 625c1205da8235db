"""The zoo's own models for searching photos with a sketch."""

from collections.abc import Iterator

from sketchzoo import hookimpl
from sketchzoo.registry import (
    SKETCHY_NOTE,
    TINY_BACKBONE,
    Architecture,
    Loss,
    ModelSpec,
    embedded,
    passes,
    stage,
)

MIRRORED = {"views": 2, "augmentations": [{"name": "mirror", "options": {"p": 1}}]}
BACKBONE = "DINOv2's small vision Transformer stays frozen, and is fetched once from the Hub."


@hookimpl
def register_architectures() -> Iterator[Architecture]:
    yield Architecture(
        "duet-sbir",
        model="sketchzoo_duetsbir.model:DuetSbir",
        tasks=("embedding",),
        summary="A vector in two parts: the chances of the classes that it has learnt, which Duet "
        "helps to tell for a sketch, and features that serve any other class.",
        tiny=TINY_BACKBONE,
    )
    yield Architecture(
        "duet-sbir-fine",
        model="sketchzoo_duetsbir.fine:DuetSbirFine",
        tasks=("embedding",),
        summary="A map of an object's features, in the directions in which sketches and photos of "
        "the same object agree most.",
        tiny={**TINY_BACKBONE, "depth": 8, "styles": 2},
    )


@hookimpl
def register_losses() -> Iterator[Loss]:
    yield Loss("duet-sbir", objective="sketchzoo_duetsbir.fitting:Discriminants")
    yield Loss("correlations", objective="sketchzoo_duetsbir.fine:Correlations")


@hookimpl
def register_models() -> Iterator[ModelSpec]:
    only = stage(5e-3, loss="duet-sbir", options=MIRRORED, optimizer="adamw")
    yield ModelSpec(
        "duet-sbir",
        architecture="duet-sbir",
        recipe=passes(4, only),
        init="duet-base",
        weights=embedded("duet-sbir"),
        notes=(BACKBONE, SKETCHY_NOTE),
        default_for=("embedding",),
    )
    yield ModelSpec(
        "duet-sbir-fine",
        architecture="duet-sbir-fine",
        settings={"layers": (7, 9), "grid": 6},
        preprocessing={"paper": 1, "inside": 0.6, "frame": "stretched"},
        recipe=passes(20, stage(3e-3, loss="correlations", optimizer="adamw", batch_size=128)),
        weights=embedded("duet-sbir-fine"),
        notes=(BACKBONE, "One model serves shoes and chairs, each on a plain background."),
    )
