"""Moving and redrawing the ink of pictures. A pixel is at the complex number column + i row."""

from collections.abc import Callable

import numba
import numpy as np

from sketchzoo import Raster, StrokeSeq
from sketchzoo.sketch.augmenting import Drawings
from sketchzoo.sketch.ragged import Floats
from sketchzoo_augmentations.plane import Points, Reals, as_complex, as_pairs

INK = 0.2
"""Of a picture's darkest pixel. Anything fainter does not count towards its outline."""


def outline(pictures: Raster) -> Points:
    """[sketches, 2 × height]: the first and last ink of each row. Bare rows repeat another."""
    shade = pictures.pixels.max(axis=1)
    ink = shade >= INK * shade.max(axis=(1, 2), keepdims=True)
    height, width = ink.shape[1:]
    inked = ink.any(axis=2)
    rows = np.where(inked, np.arange(height), inked.argmax(axis=1)[:, None])
    ends = ink.argmax(axis=2), width - 1 - ink[..., ::-1].argmax(axis=2)
    return np.hstack([np.take_along_axis(end, rows, axis=1) + 1j * rows for end in ends])


def box(points: Points) -> tuple[Reals, Reals]:
    """The centre and the sides, each [sketches, 2], of the box around each row of points."""
    pairs = as_pairs(points)
    low, high = pairs.min(axis=1), pairs.max(axis=1)
    return (low + high) / 2, high - low


def page(pictures: Raster) -> Reals:
    """The x and y of the last pixel."""
    return np.array(pictures.pixels.shape[:1:-1], np.float64) - 1


def lattice(pictures: Raster, side: int) -> Points:
    """[side, side]: even steps from the first pixel to the last."""
    steps = np.linspace(0, 1, side)
    return as_complex(np.stack(np.meshgrid(steps, steps), axis=-1) * page(pictures))


def warp(pictures: Raster, sources: Points) -> Raster:
    """Each node of the lattice shows what was at `sources`, [sketches, side, side]."""
    pixels = np.zeros_like(pictures.pixels, order="C")
    bordered = np.pad(pictures.pixels, [(0, 0), (0, 0), (1, 1), (1, 1)])
    _warp(np.ascontiguousarray(bordered), np.ascontiguousarray(sources + (1 + 1j)), pixels)
    return _unless_blank(pictures, pixels)


def as_strokes(sketches: Drawings, change: Callable[[StrokeSeq], StrokeSeq]) -> Drawings:
    return change(sketches) if isinstance(sketches, StrokeSeq) else redraw(sketches, change)


def redraw(pictures: Raster, change: Callable[[StrokeSeq], StrokeSeq]) -> Raster:
    """Trace the pictures, change the strokes, and draw these with a pen as wide as before."""
    traced = pictures.trace()
    shade = pictures.pixels.max(axis=1)
    lengths = np.add.reduceat(traced.stroke_lengths(), traced.sketch_offsets[:-1])
    area = shade.sum(axis=(1, 2)) / shade.max(axis=(1, 2))
    side = max(shade.shape[1:])
    pens = ((2 * area / np.maximum(lengths, np.sqrt(area))).round() / 2).clip(1, side)
    strokes, pixels = change(traced), np.empty_like(pictures.pixels)
    for pen in np.unique(pens):
        drawn = strokes[pens == pen].render(side, pen, fit=False).pixels
        pixels[pens == pen] = drawn[..., : shade.shape[1], : shade.shape[2]]
    return _unless_blank(pictures, pixels)


def _unless_blank(pictures: Raster, pixels: Floats) -> Raster:
    lost = pixels.max(axis=(1, 2, 3)) < INK * pictures.pixels.max(axis=(1, 2, 3))
    pixels[lost] = pictures.pixels[lost]
    return pictures.replace(pixels=pixels)


@numba.njit(cache=True, nogil=True, error_model="numpy")
def _warp(bordered: Floats, sources: Points, out: Floats) -> None:
    """Bilinear twice over: between the nodes of the lattice, and then between pixels."""
    count, channels, height, width = out.shape
    cells = sources.shape[1] - 1
    across, down = cells / max(width - 1, 1), cells / max(height - 1, 1)
    for sketch, channel, row in np.ndindex(count, channels, height):
        above = min(int(row * down), cells - 1)
        upper, lower, below = sources[sketch, above], sources[sketch, above + 1], row * down - above
        ink, line, column = bordered[sketch, channel], out[sketch, channel, row], 0
        for cell in range(cells):
            start = upper[cell] + (lower[cell] - upper[cell]) * below
            step = upper[cell + 1] + (lower[cell + 1] - upper[cell + 1]) * below - start
            while column < width and (column * across < cell + 1 or cell == cells - 1):
                along = column * across - cell
                x, y = start.real + step.real * along, start.imag + step.imag * along
                if 0 <= x < width + 1 and 0 <= y < height + 1:
                    line[column] = _between(ink, x, y)
                column += 1


@numba.njit(cache=True, nogil=True, inline="always")
def _between(ink: Floats, x: float, y: float) -> float:
    left, top = np.uint32(x), np.uint32(y)  # unsigned, so no check for negative indices
    upper = ink[top, left] + (ink[top, left + 1] - ink[top, left]) * (x - left)
    lower = ink[top + 1, left] + (ink[top + 1, left + 1] - ink[top + 1, left]) * (x - left)
    return min(max(upper + (lower - upper) * (y - top), 0.0), 1.0)
