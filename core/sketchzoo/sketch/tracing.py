"""From pixels to strokes: the centre lines of the ink."""

import math

import cv2
import numpy as np
from numpy.typing import NDArray

from sketchzoo.errors import InputError
from sketchzoo.sketch import skeleton
from sketchzoo.sketch.joining import join
from sketchzoo.sketch.ordering import as_drawn
from sketchzoo.sketch.ragged import Floats, Mask
from sketchzoo.sketch.raster import Raster
from sketchzoo.sketch.resampling import smooth
from sketchzoo.sketch.strokes import StrokeSeq

# A drawing is enlarged or reduced to a longer side in this range, which bounds the work.
SMALLEST, LARGEST = 200, 800
MAX_ZOOM = 8
FAINTEST = 0.15
"""The palest line that is traced, as a share of the darkest."""
EDGE = 0.5
"""A line ends where its ink falls to this share of what it has in the middle."""
COARSE = 100
"""In a drawing of fewer pixels, ink must also exceed its surroundings or be solid."""
DIP, SOLID = 1.1, 0.95
BLANK = "the picture has no ink; expected a drawing"


def trace(pictures: Raster) -> StrokeSeq:
    sketches = []
    for record, channels in enumerate(pictures.pixels):
        ink = channels.max(axis=0, initial=0)
        peak = ink.max(initial=0)
        if not np.isfinite(peak):
            raise InputError("a pixel is not finite; expected ink from 0 to 1", record=record)
        if peak < 1 / 255:
            raise InputError(BLANK, record=record)
        if ink.min() > peak / 2:
            raise InputError("the picture is all ink; expected ink 1 on paper 0", record=record)
        sketches.append(_trace_ink(ink, FAINTEST * peak))
    canvas = np.tile(pictures.pixels.shape[:1:-1], (len(pictures), 1))
    return StrokeSeq.concat(sketches).replace(label=pictures.label, key=pictures.key, canvas=canvas)


def centre_lines(mask: Mask, widest_pen: float = 0) -> StrokeSeq:
    """One sketch from a [height, width] mask that is true for ink.

    Pixel (r, c) has its centre at (c + 0.5, r + 0.5). A filled area gives its outline, but
    ink up to `widest_pen` pixels across is always a line.
    """
    if not mask.any():
        raise InputError(BLANK)
    return _trace_ink(mask.astype(np.float32), FAINTEST, widest_pen)


def _trace_ink(ink: Floats, faintest: float, widest_pen: float = 0) -> StrokeSeq:
    left, top, width, height = cv2.boundingRect((ink > faintest).view(np.uint8))
    extent = max(width, height)
    ink = np.pad(ink[top : top + height, left : left + width], 1)
    # Each line is judged against its own darkness, so that pale ones survive beside dark ones.
    window = np.ones((3 + 2 * (extent // 300),) * 2, np.uint8)
    darkest = cv2.dilate(ink, window)
    edge = EDGE * darkest
    if extent < COARSE:
        # Neighbouring lines share pixels here, and only a slight dip in the ink parts them.
        edge = np.clip(DIP * cv2.GaussianBlur(ink, (3, 3), 0), edge, SOLID * darkest)
    excess = ink - np.maximum(edge, faintest)
    zoom: float = min(math.ceil(SMALLEST / extent), MAX_ZOOM)
    mask = excess > 0
    if zoom > 1:
        larger = cv2.resize(excess, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_CUBIC) > 0
        larger[zoom // 2 :: zoom, zoom // 2 :: zoom] |= mask
        mask = larger
    elif (step := math.ceil(extent / LARGEST)) > 1:
        # Any ink marks a block, or hairlines would vanish.
        block = np.ones((step, step), np.uint8)
        mask = cv2.dilate(mask.view(np.uint8), block, anchor=(0, 0))[::step, ::step] > 0
        zoom = 1 / step
    lines, pen = _lines(np.pad(mask, 1), max(4 * max(zoom, 1), zoom * widest_pen / 2))
    return lines.replace(
        points=(lines.points - 0.5) / zoom + (left - 1, top - 1),
        width=np.full(lines.count("stroke"), pen / zoom),
    )


def _lines(mask: Mask, slender: float) -> tuple[StrokeSeq, float]:
    """Strokes in the mask's columns and rows, and the width of the pen.

    Ink of a radius up to `slender` is never taken for a filled area.
    """
    extent = max(mask.shape)
    mask = _fill_pinholes(mask, (extent / 150) ** 2)
    radius, bones = _radius(mask), skeleton.thin(mask)
    pen = float(np.quantile(radius.flat[bones], 0.3))
    if (inside := _filled_areas(radius, pen, slender)) is not None:
        mask = mask & ~inside
        radius, bones = _radius(mask), skeleton.thin(mask)
    pixels, offsets = skeleton.branches(bones, mask.shape)
    points = np.column_stack(np.divmod(pixels, mask.shape[1])[::-1])
    branches = StrokeSeq(points, offsets, np.array([0, len(offsets) - 1]))
    joined = join(branches, radius.flat[pixels])
    width = np.minimum(mask.sum() / branches.stroke_lengths().sum().clip(1), 2 * radius.max())
    # Smoothing takes out the stairs of the pixel grid.
    return as_drawn(smooth(joined, 1 + extent // 150).simplify(extent / 800)), float(width)


def _radius(mask: Mask) -> Floats:
    return np.asarray(cv2.distanceTransform(mask.view(np.uint8), cv2.DIST_L2, 5), np.float32)


def _fill_pinholes(mask: Mask, area: float) -> Mask:
    """The grain of a pencil line would otherwise become a chain of small rings."""
    labels = np.asarray(
        cv2.connectedComponents((~mask).view(np.uint8), connectivity=4)[1], np.int32
    )
    return mask | (np.bincount(labels.ravel()) <= area).take(labels)


def _filled_areas(radius: Floats, pen: float, slender: float) -> Mask | None:
    """The inside of the areas too wide to be a line, less a rim that stands for their outline."""
    extent = max(radius.shape)
    widest_line = max(np.clip(3.5 * pen, 0.04 * extent, 0.14 * extent), slender)
    if radius.max() <= widest_line:
        return None
    rim = 2 * pen if pen < 0.04 * extent else 0.02 * extent
    count, found = cv2.connectedComponents((radius > max(rim, 2)).view(np.uint8))
    labels = np.asarray(found, np.int32)
    filled: NDArray[np.bool_] = np.bincount(labels[radius > widest_line], minlength=count) > 0
    return filled.take(labels)
