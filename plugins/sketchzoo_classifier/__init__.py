"""Sketch-a-Classifier, and the task of classifying photos by a few sketches."""

from collections.abc import Iterator

from sketchzoo import hookimpl
from sketchzoo.registry import (
    SKETCHY_NOTE,
    SKETCHY_UNSEEN,
    TINY_BACKBONE,
    Architecture,
    Loss,
    ModelSpec,
    Task,
    embedded,
    passes,
    stage,
)


@hookimpl
def register_tasks() -> Iterator[Task]:
    yield Task(
        "photo-classification",
        interface="sketchzoo_classifier.model:SketchAClassifier",
        checks="sketchzoo_classifier.checks:CHECKS",
        calls=("classify",),
    )


@hookimpl
def register_architectures() -> Iterator[Architecture]:
    yield Architecture(
        "sketch-a-classifier",
        model="sketchzoo_classifier.model:SketchAClassifier",
        tasks=("photo-classification",),
        summary="A regression from the features of a class's sketches to the weights of a linear "
        "classifier of its photos.",
        paper='Hu, Li, Song, Xiang and Hospedales, "Sketch-a-Classifier: Sketch-based Photo '
        'Classifier Generation", CVPR, 2018.',
        departures=(
            "The features are those of DINOv2-S at 126 pixels, which sees a sketch as a filled "
            "shape. The classifiers that it imitates are linear discriminants, not SVMs.",
            "The regression is a linear map, fitted in closed form, plus a small MLP. It makes "
            "each class's weights alone, with no convolution across classes.",
        ),
        tiny={**TINY_BACKBONE, "hidden": 8},
    )


@hookimpl
def register_losses() -> Iterator[Loss]:
    yield Loss("classifier-weights", objective="sketchzoo_classifier.objective:Regression")


@hookimpl
def register_models() -> Iterator[ModelSpec]:
    only = stage(
        1e-3, loss="classifier-weights", optimizer="adamw", batch_size=128, weight_decay=0.1
    )
    yield ModelSpec(
        "sketch-a-classifier",
        architecture="sketch-a-classifier",
        preprocessing={"size": 126},
        recipe=passes(12, only) | {"without": SKETCHY_UNSEEN},
        weights=embedded("sketch-a-classifier"),
        notes=(
            SKETCHY_NOTE,
            "The split test-unseen has 21 classes that it never learns from. Each figure is the "
            "mean of 200 draws of sketches, with all those classes to choose from.",
        ),
    )
