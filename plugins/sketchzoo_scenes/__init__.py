"""SceneSketcher: finding the photo of a scene by its objects and their layout."""

from collections.abc import Iterator

from sketchzoo import hookimpl
from sketchzoo.registry import (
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
        "scene-sketcher",
        model="sketchzoo_scenes.model:SceneSketcher",
        tasks=("embedding",),
        summary="A graph network on a scene's objects, whose boxes and classes it is given.",
        paper='Liu, Zou, Deng, Zuo, Lai, Ma, Liu and Wang, "SceneSketcher: Fine-Grained Image '
        'Retrieval with Scene Sketches", ECCV, 2020.',
        departures=(
            "An object's look is pooled from the frozen features that DINOv2 gives the whole "
            "picture. Its class has a learnt vector, not a word's.",
            "The overlap of each class's masks is the cosine of coarse maps of its boxes, so that "
            "one vector holds both parts of the likeness.",
        ),
        tiny={**TINY_BACKBONE, "hidden": 16},
    )


@hookimpl
def register_losses() -> Iterator[Loss]:
    yield Loss("scene-triplets", objective="sketchzoo_scenes.objective:SceneTriplets")


@hookimpl
def register_models() -> Iterator[ModelSpec]:
    only = stage(2e-3, loss="scene-triplets", optimizer="adamw", batch_size=84, weight_decay=0.1)
    yield ModelSpec(
        "scene-sketcher",
        architecture="scene-sketcher",
        settings={"grid": 6},
        recipe=passes(100, only),
        weights=embedded("scene-sketcher"),
        notes=(
            "It is trained on four fifths of the paper's 210 test pairs, and the other fifth "
            "searches all the photos. Its classes are that dataset's numbers.",
        ),
    )
