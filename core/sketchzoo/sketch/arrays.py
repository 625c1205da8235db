"""Bare arrays, which are read only when their shape allows one meaning."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from sketchzoo.errors import InputError
from sketchzoo.sketch.raster import Raster
from sketchzoo.sketch.strokes import StrokeSeq

MIN_SIDE = 8
"""An array that is narrower than this is not a picture."""
FLAT_BITMAP = 28 * 28


def from_array(array: NDArray[Any]) -> StrokeSeq | Raster:
    """One stroke from [points, 2], or one picture from [height, width] with or without channels."""
    if array.dtype.kind in "buif" and array.ndim == 2 and array.shape[1] == 2:
        return StrokeSeq.from_lists([[array]])
    if _is_picture(array):
        return Raster.from_image(array)
    got = f"an array of {array.dtype} with shape {array.shape}"
    raise InputError(f"{got} is ambiguous; use {_constructor(array)}")


def _is_picture(array: NDArray[Any]) -> bool:
    if array.dtype.kind not in "buif" or array.ndim < 2 or min(array.shape[:2]) < MIN_SIDE:
        return False
    if array.ndim == 2:
        return array.shape[1] != FLAT_BITMAP
    if array.shape[2:] not in ((1,), (3,), (4,)):
        return False
    # A padded batch of stroke-3 has the shape of a colour picture, but it has negative moves or
    # a last column of 0 and 1 beside larger numbers.
    return array.dtype.kind in "bu" or not (
        array.min() < 0 or (array.max() > 1 and np.isin(array[..., -1], (0, 1)).all())
    )


def _constructor(array: NDArray[Any]) -> str:
    points = "StrokeSeq.from_lists for absolute (x, y) points"
    pixels = "Raster(pixels) with the shape (sketches, channels, height, width) and ink = 1"
    match array.shape[-1:]:
        case (3,):
            return f"StrokeSeq.from_stroke3 for rows of (dx, dy, pen), {points}, or {pixels}"
        case (5,):
            return f"StrokeSeq.from_stroke5 for rows of (dx, dy, three pen states), or {points}"
    if array.dtype == object:
        return f"StrokeSeq.from_stroke3 for sketch-rnn's arrays, or {points}"
    return f"{pixels}, Raster.from_image for one picture, or {points}"
