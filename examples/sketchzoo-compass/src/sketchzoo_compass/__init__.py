"""A recogniser of ink directions, the format of pen plotters, and a shaky hand."""

from collections.abc import Iterator

from sketchzoo import hookimpl
from sketchzoo.registry import Architecture, Augmentation, Format, ModelSpec


@hookimpl
def register_architectures() -> Iterator[Architecture]:
    yield Architecture(
        "compass",
        model="sketchzoo_compass.model:Compass",
        tasks=("recognition",),
        summary="A small network on how much ink runs in each direction in each cell of a grid.",
        tiny={"cells": 3, "width": 16},
    )


@hookimpl
def register_models() -> Iterator[ModelSpec]:
    stage = {"learning_rate": 3e-3, "batch_size": 32, "augmentations": [{"name": "shaky-hand"}]}
    yield ModelSpec(
        "compass", architecture="compass", recipe={"epochs": 30, "minutes": 5, "stages": [stage]}
    )


@hookimpl
def register_formats() -> Iterator[Format]:
    yield Format(
        "hpgl",
        suffixes=(".hpgl", ".plt"),
        reader="sketchzoo_compass.hpgl:read",
        writer="sketchzoo_compass.hpgl:write",
        signature=rb"IN;",
    )


@hookimpl
def register_augmentations() -> Iterator[Augmentation]:
    yield Augmentation("shaky-hand", function="sketchzoo_compass.shaking:shake")
