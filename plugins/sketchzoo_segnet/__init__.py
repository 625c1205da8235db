"""Recurrent segmenters, built from the halves of SketchRNN."""

from collections.abc import Iterator
from typing import Any

from sketchzoo import hookimpl
from sketchzoo.registry import SPG_NOTE, Architecture, ModelSpec, embedded, parts_recipe

POINTS = {"pieces": 40, "run": 2}
FORMS: dict[str, dict[str, Any]] = {
    "sketchsegnet": {"shared": False},
    "stroke-rnn": {"unit": "stroke"},
}


@hookimpl
def register_architectures() -> Iterator[Architecture]:
    yield Architecture(
        "sketchsegnet",
        model="sketchzoo_segnet.model:SketchSegNet",
        tasks=("segmentation",),
        summary="An LSTM that labels each point, from a code for the whole sketch.",
        paper='Qi and Tan, "SketchSegNet+: An End-to-End Learning of RNN for Multi-Class Sketch '
        'Semantic Segmentation", IEEE Access, 2019. Its settings also give SketchSegNet (Wu, Qi, '
        "Liu and Yang, 2018) and Stroke-RNN (Kaiyrbekov and Sezgin, 2019).",
        departures=(
            "Points are spread evenly along the ink, and come with their places as well as moves.",
            "The model is told the category, and chooses among the parts of that alone.",
            "Stroke-RNN's encoder learns from the labels, not beforehand by redrawing strokes.",
            "Training uses Muon.",
        ),
        tiny={"hidden": 16, "code": 16},
    )


@hookimpl
def register_models() -> Iterator[ModelSpec]:
    yield ModelSpec(
        "sketchsegnet-plus",
        architecture="sketchsegnet",
        settings={"hidden": 128, "code": 64},
        preprocessing=POINTS,
        recipe=parts_recipe(2.5, 5e-3),
        weights=embedded("sketchsegnet-plus"),
        notes=("It is half as wide as SketchRNN.", SPG_NOTE),
    )
    for name, settings in FORMS.items():
        yield ModelSpec(
            name,
            architecture="sketchsegnet",
            settings=settings,
            preprocessing=POINTS,
            recipe=parts_recipe(40, 3e-3),
        )
