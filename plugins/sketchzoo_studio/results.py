"""A model's result as JSON, by its type. Whatever can be drawn becomes a list of figures."""

import io
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import singledispatch
from itertools import islice
from typing import Any

import numpy as np
from PIL import Image

from sketchzoo import InputError, ModelError, Raster, StrokeSeq
from sketchzoo.sketch import Batch
from sketchzoo.sketch.cutting import split
from sketchzoo.sketch.palette import distinct
from sketchzoo.sketch.showing import Showable
from sketchzoo.tasks import Grouping, Prediction, Saliency, Segmentation, Solid
from sketchzoo_studio.drawings import PREVIEW, data_url, listed, reduced, written

Json = dict[str, Any]
MOST_FIGURES = 64
TURNTABLE = 12, 288
"""Its frames and its size, few enough to follow the pen."""


@singledispatch
def as_json(result: Any) -> Json:
    return {"figures": [*islice(figures(result), MOST_FIGURES)]}


@as_json.register
def _(result: np.ndarray) -> Json:
    return {"values": result[0].tolist()}


@as_json.register
def _(result: Prediction) -> Json:
    return {"labels": result.labels[0], "scores": result.scores[0].tolist()}


@as_json.register
def _(result: Segmentation) -> Json:
    found = {"category": result.categories[0], "parts": result.parts[0]}
    return found | {"figures": [*figures(result)]}


@as_json.register
def _(result: Grouping) -> Json:
    return {"groups": result.groups[0], "figures": [*figures(result)]}


@as_json.register
def _(result: Saliency) -> Json:
    return {"saliency": result.values[0].tolist(), "figures": [*figures(result)]}


@singledispatch
def figures(result: Any) -> Iterator[Json]:
    """A result of a type that is not known here is asked to save itself as a picture."""
    for kind in ("png", "gif") if hasattr(result, "save") else ():
        with suppress(InputError):
            return iter([{"picture": data_url(written(result, f".{kind}"), kind)}])
    raise ModelError(f"the result is a {type(result).__name__}, of which there is no picture")


@figures.register
def _(result: list | tuple) -> Iterator[Json]:
    return (figure for each in result for figure in figures(each))


@figures.register
def _(result: Image.Image) -> Iterator[Json]:
    yield {"picture": data_url(reduced(result.convert("RGBA"), PREVIEW))}


@figures.register
def _(result: Showable) -> Iterator[Json]:
    options = result.picture_options()
    legends = iter(options.get("legend") or ())
    for batch in result.drawables():
        for sketch in batch if isinstance(batch, Batch) else [batch]:
            if isinstance(sketch, StrokeSeq | Raster):
                yield _figure(sketch, options.get("color") == "part", next(legends, {}))
            else:
                yield from figures(sketch)


@figures.register
def _(result: Solid) -> Iterator[Json]:
    result.turntable(file := io.BytesIO(), *TURNTABLE)
    yield {"picture": data_url(file.getvalue(), "gif")}


def _figure(sketch: StrokeSeq | Raster, by_part: bool, legend: Mapping[int, str]) -> Json:
    figure: Json = {"label": None if sketch.label is None else sketch.label[0]}
    if legend:
        colors = _hex(distinct(np.array([*legend])))
        figure["legend"] = [*zip(legend.values(), colors, strict=True)]
    if isinstance(sketch, Raster):
        image = reduced(picture(sketch), PREVIEW)
        return figure | {"picture": data_url(image), "ink": image.mode == "L"}
    if by_part and sketch.part is not None:
        sketch, parts = split(sketch, sketch.part.astype(np.int64))
        sketch = sketch.replace(color=distinct(parts))
    if sketch.color is not None and sketch.color.any():
        figure["colors"] = _hex(sketch.color)
    return figure | {"strokes": listed(sketch)}


def picture(raster: Raster) -> Image.Image:
    """The first sketch as ink on white, in colour if it has three channels."""
    [pixels, *_] = raster.pixels
    ink = pixels.transpose(1, 2, 0) if len(pixels) == 3 else pixels.max(axis=0)
    return Image.fromarray((255 * (1 - ink.clip(0, 1))).round().astype(np.uint8))


def _hex(colors: np.ndarray) -> list[str]:
    return [f"#{color.tobytes().hex()}" for color in colors]
