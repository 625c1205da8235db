"""Finding and reading photos, which stay Pillow images."""

import io
import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

from sketchzoo.errors import ErrorHandler, InputError
from sketchzoo.files import PathLike
from sketchzoo.sketch import opening
from sketchzoo.sketch.images import SMALLEST_ARRAY, colour_and_opacity
from sketchzoo.sketch.raster import Raster
from sketchzoo.sketch.showing import Showable

SUFFIXES = (
    ".jpg",
    ".jpeg",
    ".jfif",
    ".jpe",
    ".png",
    ".webp",
    ".avif",
    ".bmp",
    ".gif",
    ".tif",
    ".tiff",
)
FORMATS = ("JPEG", "PNG", "WEBP", "AVIF", "BMP", "GIF", "TIFF")
UNREAD = (".heic", ".heif", ".dng", ".cr2", ".cr3", ".nef", ".arw", ".raf", ".orf", ".rw2")
"""Cameras write these. They are listed with the rest, so that the user hears of each."""
WHITE = (255, 255, 255)


def photo_files(path: PathLike, on_error: ErrorHandler | None = None) -> list[Path]:
    """The photos in a folder and those below it, sorted. Any other path stands for itself."""
    expected = f"photos; expected one of {' '.join(SUFFIXES)}"
    return opening.files_like(
        path, lambda file: file.suffix.lower() in SUFFIXES + UNREAD, expected, on_error
    )


def each_photo(source: Any) -> Iterator[Any]:
    """The photos of a folder, of a list, or one alone. None is read."""
    if isinstance(source, str | os.PathLike):
        yield from photo_files(source)
    elif isinstance(source, np.ndarray) and source.dtype.kind in "buif" and source.ndim < 4:
        yield source
    elif _in_colour(source):
        yield from (
            (255 * (1 - source.pixels.clip(0, 1))).round().astype(np.uint8).transpose(0, 2, 3, 1)
        )
    elif isinstance(source, bytes | io.IOBase | Showable) or hasattr(source, "detach"):
        yield source  # Sketches and tensors are refused when they are read.
    elif isinstance(source, Iterable):
        for item in source:
            yield from each_photo(item)
    else:
        yield source


def is_photos(source: Any) -> bool:
    """For what takes photos or strokes: anything but sketch types, points and vector files."""
    if isinstance(source, str | os.PathLike):
        path = opening.expanded(source)
        return path.suffix.lower() in SUFFIXES + UNREAD or os.path.isdir(path)  # noqa: PTH112
    if isinstance(source, np.ndarray):
        coloured = source.shape[2:] in ((3,), (4,)) and len(source) >= SMALLEST_ARRAY
        return coloured or source.dtype == np.uint8 or source.dtype.kind in "OU"
    if isinstance(source, list | tuple):
        return any(map(is_photos, source))
    return _in_colour(source) or isinstance(source, Image.Image | bytes | io.IOBase | Iterator)


def _in_colour(source: Any) -> bool:
    """Such as a photo that a model has made."""
    return isinstance(source, Raster) and source.pixels.shape[1] == 3


def name_of(photo: Any) -> str | None:
    return os.fsdecode(photo) if isinstance(photo, str | os.PathLike) else None


def read_photo(photo: Any, least: int | None = None) -> Image.Image:
    """A path, a file, its bytes, an image or an array, upright and in RGB on white.

    With `least`, a JPEG may come smaller, down to that many pixels a side, which is much faster.
    """
    try:
        if _in_colour(photo) and len(photo) == 1:
            [photo] = each_photo(photo)
        if isinstance(photo, Image.Image | np.ndarray):
            return _on_white(photo)
        if name := name_of(photo):
            if name.lower().endswith(UNREAD):  # Pillow would take some for a TIFF of the thumbnail
                raise InputError("this format is not read; save it as JPEG or PNG")
            with opening.open_path(opening.expanded(name), name) as file:
                return _decoded(file, least)
        if isinstance(photo, bytes | io.IOBase):
            return _decoded(io.BytesIO(photo) if isinstance(photo, bytes) else photo, least)
        raise InputError(f"got {type(photo).__name__}; expected a photo's path, or an image")
    except InputError as error:
        error.source = error.source or name_of(photo)
        raise


def _decoded(file: Any, least: int | None) -> Image.Image:
    try:
        image = Image.open(file, formats=FORMATS)
        image.draft(None, (least, least) if least else None)
    except UnidentifiedImageError:
        raise InputError("this is no picture that can be read; save it as JPEG or PNG") from None
    except Image.DecompressionBombError:
        raise InputError("the picture has too many pixels; halve its sides") from None
    except Exception as error:  # Pillow reports a bad header with errors of many types
        raise InputError(f"the picture cannot be read ({error}); save it again") from None
    return _on_white(image)


def _on_white(image: Any) -> Image.Image:
    colour, opacity = colour_and_opacity(image)
    opaque = Image.fromarray(colour[..., 0] if colour.shape[2] == 1 else colour).convert("RGB")
    if opacity is None:
        return opaque
    return Image.composite(opaque, Image.new("RGB", opaque.size, WHITE), Image.fromarray(opacity))


def as_raster(photo: Image.Image, side: int, label: str | None = None) -> Raster:
    """For a sheet: in colour, and with so many pixels on its longer side."""
    pixels = np.asarray(ImageOps.contain(photo, (side, side))).transpose(2, 0, 1)
    return Raster(
        1 - pixels[None] / 255, label=None if label is None else np.array([label], object)
    )
