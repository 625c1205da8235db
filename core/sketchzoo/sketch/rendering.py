"""Drawing strokes as anti-aliased pixels."""

import math

import numba
import numpy as np
from numpy.typing import ArrayLike

from sketchzoo.errors import InputError
from sketchzoo.sketch.prefixes import strokes_drawn
from sketchzoo.sketch.ragged import Floats, Indices
from sketchzoo.sketch.raster import Raster
from sketchzoo.sketch.strokes import StrokeSeq

MAX_SIZE = 16_384
MARGIN = 1 / 32
TIE = 1e-3
"""Of two lines that ink a pixel this much alike, the earlier one keeps it."""


def default_pen(size: int) -> float:
    return max(1.0, size / 85)


def inner_side(size: int, pen: float) -> float:
    """The pixels that a sketch's longer side takes, with room for the pen and a margin."""
    return max(size * (1 - 2 * MARGIN) - pen, 0.0)


def place(sketches: StrokeSeq, size: int, pen: float) -> StrokeSeq:
    """Centre each sketch on a square of `size` pixels."""
    inner = inner_side(size, pen)
    fitted = sketches.normalize(inner)
    return fitted.replace(points=fitted.points + np.float32((size - inner) / 2))


def render(sketches: StrokeSeq, size: int, pen: float | None, fit: bool) -> Raster:
    pen = default_pen(size) if pen is None else pen
    if not 1 <= size <= MAX_SIZE or not 0 < pen <= size:
        raise InputError(f"got size={size} and pen={pen}; expected 0 < pen <= size <= {MAX_SIZE}")
    placed = place(sketches, size, pen) if fit else sketches
    pixels = np.zeros((len(placed), size, size), np.float32)
    _draw(pixels, placed.points, placed.stroke_offsets, placed.sketch_offsets, float(pen), None)
    return Raster(pixels[:, None], label=sketches.label, key=sketches.key)


def render_groups(sketches: StrokeSeq, shares: ArrayLike, size: int, pen: float) -> Floats:
    """[sketches, shares, size, size]: on each page, the strokes since the share before it.

    The shares rise to 1, and all pages have the frame of the whole sketch.
    """
    placed, ends = place(sketches, size, pen), strokes_drawn(sketches, shares)
    pixels = np.zeros((ends.size, size, size), np.float32)
    _draw(pixels, placed.points, placed.stroke_offsets, np.append(0, ends), float(pen), None)
    return pixels.reshape(*ends.shape, size, size)


def render_places(sketches: StrokeSeq, size: int, pen: float) -> tuple[Floats, Floats]:
    """The ink, and where each pixel's comes from: 2.5 is halfway from point 2 to point 3.

    Both are [sketches, size, size].
    """
    placed = place(sketches, size, pen)
    pixels, places = np.zeros((2, len(placed), size, size), np.float32)
    _draw(pixels, placed.points, placed.stroke_offsets, placed.sketch_offsets, float(pen), places)
    return pixels, places


@numba.njit(cache=True, nogil=True)
def _draw(
    pixels: Floats,
    points: Floats,
    strokes: Indices,
    sketches: Indices,
    pen: float,
    places: Floats | None,
) -> None:
    for sketch in range(len(sketches) - 1):
        page, origin = pixels[sketch], strokes[sketches[sketch]]
        for stroke in range(sketches[sketch], sketches[sketch + 1]):
            first, last = strokes[stroke], strokes[stroke + 1] - 1
            for a in range(first, max(last, first + 1)):
                b = min(a + 1, last)
                ends = points[a, 0], points[a, 1], points[b, 0], points[b, 1]
                _segment(page, ends, pen, places, sketch, a - origin)


@numba.njit(cache=True, nogil=True, fastmath=True, error_model="numpy", inline="always")
def _segment(
    page: Floats, ends: tuple[float, ...], pen: float, places: Floats | None, sketch: int, at: int
) -> None:
    """Ink falls from 1 to 0 over the pixel that straddles the pen's edge."""
    size, (x0, y0, x1, y1) = len(page), ends
    reach = pen / 2 + 0.5
    x, y, dx, dy = x0 - 0.5, y0 - 0.5, np.float64(x1) - x0, np.float64(y1) - y0
    squared = dx * dx + dy * dy
    inverse = 1 / max(squared, 1e-12)
    left, right = max(min(x, x + dx) - reach, 0.0), min(max(x, x + dx) + reach, size - 1.0)
    top, bottom = max(min(y, y + dy) - reach, 0.0), min(max(y, y + dy) + reach, size - 1.0)
    if left > right or top > bottom:
        return
    # Each row is visited only where the line crosses it.
    level = abs(dy) < 1e-6
    slope = 0.0 if level else dx / dy
    half = abs(dx) + reach if level else reach * math.sqrt(squared) / abs(dy)
    for row in range(math.ceil(top), int(bottom) + 1):
        py = row - y
        crossing = x + py * slope
        start, stop = max(crossing - half, left), min(crossing + half, right)
        for column in range(math.ceil(start), math.floor(stop) + 1):
            px = column - x
            along = min(max((px * dx + py * dy) * inverse, 0.0), 1.0)
            ink = reach - math.sqrt((px - along * dx) ** 2 + (py - along * dy) ** 2)
            cell = np.uint64(row), np.uint64(column)  # unsigned, so no check for negative indices
            if places is not None and min(ink, 1.0) > page[cell] + TIE:
                places[sketch, row, column] = at + along
            page[cell] = max(page[cell], np.float32(min(ink, 1.0)))
