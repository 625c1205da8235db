"""The colours of strokes: their own, or by stroke, drawing order or part."""

from collections.abc import Callable

import numpy as np

from sketchzoo import InputError, StrokeSeq
from sketchzoo.sketch import ragged
from sketchzoo.sketch.ragged import Indices

GOLDEN = (5**0.5 - 1) / 2
FIRST_TO_LAST = np.array(
    [[35, 55, 175], [0, 150, 160], [90, 170, 40], [240, 160, 0], [215, 30, 40]]
)
SHADES = 48
UNKNOWN_PART = 170
PALE = 225


def distinct(numbers: Indices) -> np.ndarray:
    """Hues a golden section apart, so that however many there are, neighbours differ."""
    hue = (0.6 + numbers[:, None] * GOLDEN) % 1
    pure = (abs((hue * 6 + (0, 4, 2)) % 6 - 3) - 1).clip(0, 1)
    return (25 + pure * (190, 150, 190) * (1 - 0.2 * (numbers[:, None] // 5 % 2))).astype(np.uint8)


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
    pieces, shade = _split(fine, np.floor(progress * SHADES).astype(np.int64))
    stops = np.linspace(0, SHADES - 1, len(FIRST_TO_LAST))
    return pieces.replace(color=np.transpose([np.interp(shade, stops, c) for c in FIRST_TO_LAST.T]))


def by_part(sketches: StrokeSeq) -> StrokeSeq:
    if sketches.part is None:
        raise InputError("the sketches have no part labels; colour them by 'stroke' or 'order'")
    pieces, part = _split(sketches, sketches.part.astype(np.int64))
    return pieces.replace(color=np.where(part[:, None] < 0, UNKNOWN_PART, distinct(part)))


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


def _split(sketches: StrokeSeq, values: Indices) -> tuple[StrokeSeq, Indices]:
    """Cut strokes where a value per point changes. Each piece reaches the start of the next."""
    starts = np.diff(values, prepend=0) != 0
    starts[sketches.stroke_offsets[:-1]] = True
    first = np.flatnonzero(starts)
    stop = np.append(first[1:], len(values))
    offsets = ragged.offsets_of(stop - first + ~sketches.stroke_ends[stop - 1])
    pieces = sketches.gather(
        offsets,
        np.searchsorted(first, sketches.point_offsets),
        point=first[ragged.owners(offsets)] + ragged.positions(offsets),
        stroke=sketches.stroke_of_point[first],
    )
    return pieces, values[first]
