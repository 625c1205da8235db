"""Filled shapes as strokes: the centre line of a pen's outline, and the edge of a broad patch."""

from collections.abc import Iterator, Sequence

import cv2
import numpy as np
from numpy.typing import NDArray

from sketchzoo_formats.vector.curves import Line, area, as_line, extent, length
from sketchzoo_formats.vector.ink import Stroke
from sketchzoo_formats.vector.marks import DOT, Mark
from sketchzoo_formats.vector.masks import Grid

PEN_PIXELS = 7
"""A shape is drawn at the scale that makes it about this thick, within the bounds below."""
SMALLEST_SIDE, COMPOUND_SIDE, LARGEST_SIDE = 48, 512, 1536
ALL_PIXELS = 100_000_000
"""For the filled shapes of one drawing together."""
BROADEST_PEN = 0.125
"""As a share of the drawing's size."""


def strokes_of_fills(
    marks: Sequence[Mark], lines: Sequence[Stroke], size: float
) -> Iterator[list[Stroke]]:
    """The strokes of each mark. One that only colours in the `lines` around it has none."""
    grid = Grid(np.concatenate([mark.points for mark in marks]), 256, margin=0.01 * size)
    outlined = grid.blank()
    grid.stroke(outlined, [stroke.line for stroke in lines], 0.015 * size)
    largest = min(LARGEST_SIDE, (ALL_PIXELS / len(marks)) ** 0.5)
    for mark in marks:
        strokes, broad = _strokes(mark, size, largest)
        colours_in = broad and lines and grid.under(outlined, mark.rings).mean() > 0.8
        yield [] if colours_in and not mark.stroke else strokes


def _strokes(mark: Mark, size: float, largest: float) -> tuple[list[Stroke], bool]:
    """The strokes of one mark, and whether they are simply its outline."""
    rings, edge = mark.rings, mark.width if mark.stroke else 0.0
    outline = [Stroke(ring, mark.fill, edge or np.nan) for ring in rings]
    if (across := extent(mark.points)) <= 1e-6 * size or edge > across:
        return outline if edge else [], True
    side = min(_side(mark, across, edge), largest)
    grid = Grid(mark.points, side)
    windings = grid.windings(rings)
    mask = (windings % 2 if mark.even_odd else windings != 0).astype(np.uint8)
    if edge or side == largest:  # a hairline would otherwise fall between the pixels
        if not edge and not mask.any():
            return [], True
        grid.stroke(mask, rings, 0)

    count, pieces, stats, centres = cv2.connectedComponentsWithStats(mask)
    labels = np.asarray(pieces, np.int32)
    depth = cv2.distanceTransform(mask, cv2.DIST_L2, cv2.DIST_MASK_5)
    inside = mask > 0
    broadest = np.ones(count, np.float32)
    np.maximum.at(broadest, labels[inside], 2 * depth[inside] - 1)
    slenderness = stats[:, cv2.CC_STAT_AREA] / broadest**2
    scale = size * grid.scale
    # The broader a shape is, the longer it must be to pass for a pen's line.
    pens = slenderness > np.array([1.7, 3, 6])[np.digitize(broadest / scale, (DOT, BROADEST_PEN))]
    dots = ~pens & (stats[:, 2:4].max(axis=1) <= DOT * scale)
    patches = ~pens & ~dots
    pens[0] = dots[0] = patches[0] = False
    if patches[1:].all():
        return outline if count > 1 else [], True

    start = grid.pixels(rings[0][:1])[0]
    found = _centre_lines(pens[labels], depth, start, BROADEST_PEN * scale) if pens.any() else []
    solid = patches[labels].astype(np.uint8)
    edges, _ = cv2.findContours(solid, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)
    found += [(as_line(np.vstack([each, each[:1]]) + 0.5), np.nan) for each in edges]
    found += [(as_line(centres[dot] + 0.5), broadest[dot]) for dot in np.flatnonzero(dots)]
    strokes = [Stroke(grid.points(line), mark.fill, pen / grid.scale + edge) for line, pen in found]
    return strokes, False


def _side(mark: Mark, across: float, edge: float) -> float:
    """How many pixels across the mark must be for its thin parts to show."""
    areas, lengths = np.array([(area(ring), length(ring)) for ring in mark.rings]).T
    covered = 2 * np.abs(areas).max() - np.abs(areas).sum() if mark.even_odd else areas.sum()
    thickness = max(2 * abs(covered) / lengths.sum(), edge, 1e-6 * across)
    # A traced drawing may have hairlines beside patches, which the mean thickness hides.
    least = min(COMPOUND_SIDE, SMALLEST_SIDE * len(areas) ** 2)
    return max(PEN_PIXELS * across / thickness, least)


def _centre_lines(
    mask: NDArray[np.bool_], depth: NDArray, start: complex, widest_pen: float
) -> list[tuple[Line, float]]:
    """Lines and their widths, in pixels."""
    from sketchzoo.sketch.tracing import centre_lines

    traced = centre_lines(mask, widest_pen)
    lines = np.split(as_line(traced.points), traced.stroke_offsets[1:-1])
    # Programs start a stroke's outline where the pen came down.
    if len(lines) == 1 and abs(lines[0][-1] - start) < abs(lines[0][0] - start):
        lines = [lines[0][::-1]]
    # Across a stroke, the mean distance to the paper is a quarter of the width and half a pixel.
    width = max(4 * float(depth[mask].mean()) - 2, 1)
    return [(line, width) for line in lines]
