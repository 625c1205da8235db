"""Quadruplet ranking: a sketch's own photo first, then its class, then the rest."""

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
        "quadruplet-sbir",
        model="sketchzoo_quadruplet.model:Ranker",
        tasks=("embedding",),
        summary="Towers for sketches and photos, which share their last layer.",
        paper='Seddati, Dupont and Mahmoudi, "Quadruplet Networks for Sketch-Based Image '
        'Retrieval", ICMR, 2017.',
        departures=(
            FROZEN,
            "The classes are learnt along with the ranking, not beforehand.",
            "Every photo of another class in a batch is a negative.",
        ),
        tiny={**TINY_BACKBONE, "hidden": 32, "dimensions": 16},
    )


@hookimpl
def register_losses() -> Iterator[Loss]:
    yield Loss("quadruplets", objective="sketchzoo_quadruplet.model:Quadruplets")


@hookimpl
def register_models() -> Iterator[ModelSpec]:
    yield ModelSpec(
        "quadruplet-sbir",
        architecture="quadruplet-sbir",
        recipe=passes(30, stage(2e-3, loss="quadruplets", optimizer="adamw", weight_decay=0.1)),
        weights=embedded("quadruplet-sbir"),
        notes=(SKETCHY_NOTE,),
    )
