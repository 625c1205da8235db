"""Sketch-R2CNN: a recurrent network colours the strokes, and a convolutional one looks at them."""

from collections.abc import Iterator

from sketchzoo import hookimpl
from sketchzoo.registry import QUICKDRAW_NOTE, Architecture, ModelSpec, embedded, recipe, stage


@hookimpl
def register_architectures() -> Iterator[Architecture]:
    yield Architecture(
        "sketch-r2cnn",
        model="sketchzoo_r2cnn.model:R2CNN",
        tasks=("recognition",),
        summary="An LSTM gives each pen point eight values, drawn as a picture's channels.",
        paper='Li, Zou, Zheng, Su, Fu and Tai, "Sketch-R2CNN: An RNN-Rasterization-CNN '
        'Architecture for Vector Sketch Recognition", IEEE TVCG, 2021.',
        departures=(
            "The convolutional network is a small residual one at 64 pixels, with smooth lines.",
            "The LSTM reads positions as well as moves, of at most 64 points.",
            "Training uses Muon and no dropout.",
        ),
        tiny={"channels": (8, 8, 16), "summary": 32, "width": 8},
    )


@hookimpl
def register_models() -> Iterator[ModelSpec]:
    yield ModelSpec(
        "sketch-r2cnn-small",
        architecture="sketch-r2cnn",
        settings={"width": 48},
        recipe=recipe(10, stage(1e-3, warmup=0.1, decay=0.9)),
        init="duet-base",
        weights=embedded("sketch-r2cnn-small"),
        notes=(
            "Its LSTM has 48 units each way where the paper's has 512, and its convolutional "
            "network starts from the picture branch of duet-base.",
            QUICKDRAW_NOTE,
        ),
    )
