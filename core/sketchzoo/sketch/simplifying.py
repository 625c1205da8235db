"""Ramer-Douglas-Peucker simplification, to a tolerance and to a number of points."""

import numba
import numpy as np
from numpy.typing import NDArray

from sketchzoo.errors import InputError
from sketchzoo.sketch import ragged
from sketchzoo.sketch.ragged import Floats, Indices
from sketchzoo.sketch.strokes import StrokeSeq

# A span longer than this is split near its middle. A long zigzag would otherwise shed one point
# at each split, and cost the square of its length.
LONG_SPAN = 4096


def simplify(sketches: StrokeSeq, tolerance: float, max_points: int | None) -> StrokeSeq:
    if not tolerance >= 0:
        raise InputError(f"got tolerance={tolerance}; expected a distance of 0 or more")
    if max_points is not None and max_points < 2:
        raise InputError(f"got max_points={max_points}; expected 2 or more")
    worth = _significance(sketches.points, sketches.stroke_offsets, float(tolerance))
    keep = worth > tolerance
    simple = sketches.keep_points(keep)
    if max_points is None or np.diff(simple.point_offsets).max(initial=0) <= max_points:
        return simple
    return _fit(simple, worth[keep], max_points)


def _fit(sketches: StrokeSeq, worth: NDArray[np.float64], max_points: int) -> StrokeSeq:
    """Keep the `max_points` most significant points of each sketch.

    A stroke's two ends count as much as half its extent, and at least as much as any point between
    them, so that specks go before the corners of a large shape do.
    """
    starts, stroke = sketches.stroke_offsets[:-1], sketches.stroke_of_point
    box = np.maximum.reduceat(sketches.points, starts) - np.minimum.reduceat(
        sketches.points, starts
    )
    ends = np.isinf(worth)
    inner = np.maximum.reduceat(np.where(ends, 0, worth), starts)
    worth = np.where(ends, np.maximum(box.max(axis=1) / 2, inner)[stroke], worth)
    # Rounding keeps ties as ties, whatever the position and scale that the sketch came in.
    order = np.lexsort((~ends, stroke, -worth.astype(np.float16), sketches.sketch_of_point))
    keep = np.empty(len(order), bool)
    keep[order] = ragged.positions(sketches.point_offsets) < max_points
    # The cut may fall between the two ends of a stroke, and half a line is not a dot.
    whole = keep[starts] & keep[sketches.stroke_offsets[1:] - 1]
    return sketches.keep_points(keep & whole[stroke])


@numba.njit(cache=True, nogil=True)
def _significance(points: Floats, offsets: Indices, tolerance: float) -> NDArray[np.float64]:
    """The tolerance at which each point would be dropped: infinite for the ends of strokes."""
    worth = np.zeros(len(points))
    for stroke in range(len(offsets) - 1):
        start, end = offsets[stroke], offsets[stroke + 1] - 1
        worth[start] = worth[end] = np.inf
        spans = [(start, end)]
        while spans:
            a, b = spans.pop()
            split, distance = _farthest(points, a, b, a + 1, b)
            if distance > tolerance:
                if b - a > LONG_SPAN:
                    split, _ = _farthest(points, a, b, a + (b - a) // 8, b - (b - a) // 8)
                worth[split] = min(distance, worth[a], worth[b])
                spans.append((a, split))
                spans.append((split, b))
    return worth


@numba.njit(cache=True, nogil=True)
def _farthest(points: Floats, a: int, b: int, start: int, stop: int) -> tuple[int, float]:
    """The point in `start:stop` farthest from the segment between points a and b, and how far."""
    x, y = np.float64(points[a, 0]), np.float64(points[a, 1])
    dx, dy = points[b, 0] - x, points[b, 1] - y
    inverse = 1 / max(dx * dx + dy * dy, 1e-300)
    farthest, most = start, 0.0
    for point in range(start, stop):
        px, py = points[point, 0] - x, points[point, 1] - y
        along = min(max((px * dx + py * dy) * inverse, 0.0), 1.0)
        squared = (px - along * dx) ** 2 + (py - along * dy) ** 2
        if squared > most * 1.0001:  # the first of near-equals wins, whatever the rounding
            farthest, most = point, squared
    return farthest, np.sqrt(most)
