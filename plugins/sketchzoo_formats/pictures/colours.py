"""The colours of strokes: their own, or by stroke, drawing order or part."""

from collections.abc import Callable

import numpy as np

from sketchzoo import InputError, StrokeSeq
from sketchzoo.sketch import ragged
from sketchzoo.sketch.cutting import split
from sketchzoo.sketch.palette import distinct, ramp

SHADES = 48
PALE = 225


def is_pale(sketches: StrokeSeq) -> ragged.Mask:
    """[sketches]: whether all the ink would be lost on white."""
    if sketches.color is None:
        return np.zeros(len(sketches), bool)
    return np.minimum.reduceat(sketches.color.min(axis=1), sketches.sketch_offsets[:-1]) > PALE


def own(sketches: StrokeSeq) -> StrokeSeq:
    if sketches.color is None:
        return sketches.replace(color=np.zeros((sketches.count("stroke"), 3), np.uint8))
    return sketches


def by_stroke(sketches: StrokeSeq) -> StrokeSeq:
    return sketches.replace(color=distinct(ragged.positions(sketches.sketch_offsets)))


def by_order(sketches: StrokeSeq) -> StrokeSeq:
    fine, progress = timeline(sketches)
    pieces, shade = split(fine, np.floor(progress * SHADES).astype(np.int64))
    return pieces.replace(color=ramp(shade / (SHADES - 1)))


def by_part(sketches: StrokeSeq) -> StrokeSeq:
    if sketches.part is None:
        raise InputError("the sketches have no part labels; colour them by 'stroke' or 'order'")
    pieces, part = split(sketches, sketches.part.astype(np.int64))
    return pieces.replace(color=distinct(part))


SCHEMES: dict[str | None, Callable[[StrokeSeq], StrokeSeq]] = {
    None: own,
    "stroke": by_stroke,
    "order": by_order,
    "part": by_part,
}


def timeline(sketches: StrokeSeq) -> tuple[StrokeSeq, np.ndarray]:
    """The sketches with close points, and how far through its sketch each is, from 0 to under 1."""
    low, high = sketches.bounds()
    spacing = max(float((high - low).max()) / 200, sketches.stroke_lengths().sum() / 2e6)
    fine = sketches.resample(spacing or 1)
    counts = np.diff(fine.point_offsets)
    return fine, ragged.positions(fine.point_offsets) / counts.repeat(counts)
