"""From a Pillow image or an array, in any mode, to upright 8-bit colour and opacity."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps

from sketchzoo.errors import InputError
from sketchzoo.sketch.limits import MAX_PIXELS

Bytes = NDArray[np.uint8]
SMALLEST_ARRAY = 8
"""A narrower array is more likely a list of points than a picture."""


def colour_and_opacity(image: Image.Image | NDArray[Any]) -> tuple[Bytes, Bytes | None]:
    """[height, width, 1 or 3], and [height, width] if any pixel is less than opaque."""
    pixels = _decode(image) if isinstance(image, Image.Image) else _picture_array(image)
    pixels = _to_bytes(np.atleast_3d(pixels))
    if pixels.shape[2] in (1, 3):
        return np.ascontiguousarray(pixels), None
    opacity = pixels[..., -1].copy()
    return pixels[..., :-1].copy(), opacity if opacity.min() < 255 else None


def _check_size(width: int, height: int) -> None:
    if not 0 < width * height <= MAX_PIXELS:
        raise InputError(
            f"the picture has {width:,} × {height:,} pixels; "
            f"expected from 1 to the limit of {MAX_PIXELS:,}, so resize it"
        )


def _decode(image: Image.Image) -> NDArray[Any]:
    _check_size(*image.size)
    try:
        upright = ImageOps.exif_transpose(image)
        if upright.mode.startswith(("I", "F")):  # Pillow would clip these to 255
            return np.asarray(upright)
        mode = "L" if upright.mode in ("1", "L", "LA") else "RGB"
        return np.asarray(upright.convert(mode + "A" * upright.has_transparency_data))
    except Exception as error:  # Pillow's decoders report damage with errors of many types
        raise InputError(f"the picture is damaged ({error}); save it again") from None


def _picture_array(image: Any) -> NDArray[Any]:
    array = np.asarray(image)
    shaped = array.ndim == 2 or (array.ndim == 3 and 1 <= array.shape[2] <= 4)
    if not shaped or min(array.shape[:2]) < SMALLEST_ARRAY or array.dtype.kind not in "buif":
        raise InputError(
            f"got {array.dtype} of shape {array.shape}; expected a Pillow image or numbers of "
            f"shape (height, width) or (height, width, 1 to 4), at least {SMALLEST_ARRAY} a side"
        )
    _check_size(array.shape[1], array.shape[0])
    return array


def _to_bytes(pixels: NDArray[Any]) -> Bytes:
    """Other types have no agreed range, so the values that occur are fitted to bytes."""
    if pixels.dtype == np.uint8:
        return pixels
    low, high = min(float(pixels.min()), 0), max(float(pixels.max()), 1)
    if not np.isfinite(high - low):
        raise InputError("a pixel is not finite; expected plain numbers")
    return ((pixels.astype(np.float32) - low) * (255 / (high - low))).round().astype(np.uint8)
