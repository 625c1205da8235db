"""What the pen does to a line: its width, and what is lost when only its ink is kept."""

from typing import Annotated

import numpy as np
from msgspec import Meta
from numpy.random import Generator

from sketchzoo import Raster, StrokeSeq
from sketchzoo.sketch.augmenting import Drawings, Share, augmentation
from sketchzoo.sketch.painting import nearest_part
from sketchzoo.sketch.rendering import place
from sketchzoo_augmentations import pixels
from sketchzoo_augmentations.plane import Frame

AT_ONCE = 64
USUAL_PEN = 1 / 85
"""Of the sketch's size, for strokes that have no width."""


@augmentation()
def dilate(sketches: Drawings, rng: Generator, amount: Share = 0.03) -> Drawings:
    """Widen the lines by up to `amount` of the sketch's size."""
    added = rng.uniform(0, amount, len(sketches))
    if isinstance(sketches, Raster):
        _, sides = pixels.box(pixels.outline(sketches))
        return _grow(sketches, added * sides.max(axis=1) / 2)
    owner = sketches.sketch_of_stroke
    size = Frame.of(sketches).size[owner]
    width = np.full(len(owner), np.nan) if sketches.width is None else sketches.width
    usual = np.where(size, USUAL_PEN * size, np.nan)
    return sketches.replace(width=np.where(np.isnan(width), usual, width) + added[owner] * size)


@augmentation()
def retrace(
    sketches: StrokeSeq,
    rng: Generator,
    size: Annotated[int, Meta(ge=16, le=2048)] = 200,
    pen: Annotated[float, Meta(ge=0, le=0.25)] = 0.03,
) -> StrokeSeq:
    """Draw on `size` pixels with a pen of up to `pen` of that, and trace the picture."""
    width = max(rng.uniform(0, pen) * size, 1.5)
    spans = (sketches[start : start + AT_ONCE] for start in range(0, len(sketches), AT_ONCE))
    traced = StrokeSeq.concat([each.render(size, width).trace() for each in spans])
    if sketches.part is not None:
        traced = _with_parts(traced.resample(size / 64), place(sketches, size, width), size)
    traced = traced.normalize()
    (low, high), owner = sketches.bounds(), traced.sketch_of_point
    points = (traced.points - 0.5) * (high - low).max(axis=1)[owner, None] + (low + high)[owner] / 2
    return traced.replace(points=points, width=None, canvas=sketches.canvas)


def _with_parts(traced: StrokeSeq, drawn: StrokeSeq, size: int) -> StrokeSeq:
    """Each traced point takes the part of the nearest line that was drawn."""
    parts = [
        nearest_part(own, (size, size))[tuple(lines.points.astype(int).clip(0, size - 1).T[::-1])]
        for lines, own in zip(traced, drawn, strict=True)
    ]
    return traced.replace(part=np.concatenate(parts))


def _grow(pictures: Raster, radii: np.ndarray) -> Raster:
    """A maximum filter over a square, a pixel at a time. The last step may be a part of one."""
    ink = pictures.pixels.copy()
    for step in range(int(np.ceil(radii.max()))):
        growing = radii > step
        before = wider = ink[growing]
        for _ in ("columns", "rows"):
            turned = wider.swapaxes(2, 3)
            wider = turned.copy(order="K")
            np.maximum(wider[..., 1:], turned[..., :-1], out=wider[..., 1:])
            np.maximum(wider[..., :-1], turned[..., 1:], out=wider[..., :-1])
        part = (radii[growing] - step).clip(0, 1).astype(np.float32)[:, None, None, None]
        ink[growing] = before + (wider - before) * part
    return pictures.replace(pixels=ink)
