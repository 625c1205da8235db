"""numpy's .npy: QuickDraw's 28 × 28 bitmaps, other stacks of bitmaps, or stroke-3 sketches."""

import math
import shutil
import tempfile
import warnings
from collections.abc import Iterable, Iterator
from typing import Any, BinaryIO

import numpy as np
from numpy.lib import format as npy
from numpy.typing import NDArray

from sketchzoo import InputError, Raster, StrokeSeq
from sketchzoo.sketch import MIN_SIDE, chunks, ragged
from sketchzoo.sketch.limits import MAX_PIXELS, read_document
from sketchzoo_formats.records.common import BLOCK_BYTES, BLOCK_POINTS, class_of, one_class

SIDE = 28
TRUNCATED = "the array is truncated; save or download the file again"


def read(file: BinaryIO, name: str) -> Iterator[StrokeSeq | Raster]:
    for batch in batches(file):
        yield batch.replace(label=class_of(name, len(batch)))


def batches(file: BinaryIO) -> Iterator[StrokeSeq | Raster]:
    """The sketches in one array."""
    shape, fortran, dtype = _header(file)
    if dtype.kind == "O":
        from sketchzoo_formats.records.pickles import load_arrays

        yield from _sequences(load_arrays(read_document(file)))
    elif (sides := _bitmap_sides(shape)) and not fortran:
        count, size = math.prod(shape) // math.prod(sides), math.prod(sides) * dtype.itemsize
        step = max(1, BLOCK_BYTES // size)
        for start in range(0, count, step):
            rows = min(step, count - start)
            yield _bitmaps(_array(file.read(rows * size), dtype, (rows, *sides)))
    else:
        array = _array(read_document(file), dtype, shape, fortran)
        if sides:
            yield _bitmaps(array.reshape(-1, *sides))
        elif array.ndim == 3 and shape[2] in (3, 5) and _has_pen_states(array):
            yield from _sequences(list(array))
        else:
            yield from (chunk.sketches for chunk in chunks(array))


def _header(file: BinaryIO) -> tuple[tuple[int, ...], bool, np.dtype[Any]]:
    try:
        major, _ = npy.read_magic(file)
        with warnings.catch_warnings(action="ignore"):  # About headers written by Python 2.
            parse = npy.read_array_header_1_0 if major == 1 else npy.read_array_header_2_0
            shape, fortran, dtype = parse(file)
    except Exception:  # numpy parses the header as Python, which can raise anything.
        raise InputError("this is not a .npy array, or it is truncated; save it again") from None
    if dtype.kind not in "buifO" or not shape or min(shape) < 0 or len(shape) > 4:
        raise InputError(f"got an array of {dtype} with shape {shape}; expected bitmaps or strokes")
    if 0 in shape and dtype.kind != "O":
        return (0, SIDE, SIDE), False, dtype
    return shape, fortran, dtype


def _bitmap_sides(shape: tuple[int, ...]) -> tuple[int, int] | None:
    """The height and width of each bitmap, if an array of this shape is a stack of them."""
    match shape:
        case (784,) | (_, 784) | (28, 28):
            return SIDE, SIDE
        case (_, height, width) | (_, height, width, 1) | (_, 1, height, width):
            if height * width > MAX_PIXELS:
                raise InputError(f"a bitmap is over the limit of {MAX_PIXELS:,} pixels")
            return (height, width) if min(height, width) >= MIN_SIDE else None
    return None


def _array(
    data: bytes, dtype: np.dtype[Any], shape: tuple[int, ...], fortran: bool = False
) -> NDArray[Any]:
    if len(data) < math.prod(shape) * dtype.itemsize:
        raise InputError(TRUNCATED)
    flat = np.frombuffer(data, dtype, math.prod(shape))
    return flat.reshape(shape, order="F" if fortran else "C")


def _bitmaps(array: NDArray[Any]) -> Raster:
    low, high = array.min(axis=(1, 2)), array.max(axis=(1, 2))
    if (odd := ~((low >= 0) & (high <= 255))).any():
        problem = "a pixel is out of range; expected values from 0 to 255, or from 0 to 1"
        raise InputError(problem, record=int(odd.argmax()))
    if (odd := low == high).any():
        raise InputError("the bitmap has no ink; expected a drawing", record=int(odd.argmax()))
    pixels = array.astype(np.float32) / np.where(high > 1, 255, 1).astype(np.float32)[:, None, None]
    # The edge of a bitmap is mostly paper, whichever of black and white that is.
    edge = np.concatenate([pixels[:, 0], pixels[:, -1], pixels[..., 0], pixels[..., -1]], axis=1)
    on_white = edge.mean(axis=1) > 0.5
    pixels[on_white] = 1 - pixels[on_white]
    return Raster(pixels[:, None])


def _has_pen_states(array: NDArray[Any]) -> bool:
    """Whether [a, b, 3] is stroke-3 and not a colour picture."""
    return array.dtype.kind in "if" and bool(np.isin(array[..., 2], (0, 1)).all())


def _sequences(arrays: list[NDArray[Any]]) -> Iterator[StrokeSeq]:
    five = bool(arrays) and arrays[0].shape[1:] == (5,)
    convert = StrokeSeq.from_stroke5 if five else StrokeSeq.from_stroke3
    for span in ragged.spans(np.array([array.size for array in arrays], np.int64), BLOCK_POINTS):
        with np.errstate(invalid="ignore", over="ignore"):
            sketches = convert(arrays[span])
        yield sketches


def write(batches: Iterable[StrokeSeq | Raster], file: BinaryIO, size: int = SIDE) -> None:
    """Write uint8 bitmaps, white on black: [n, 784] at QuickDraw's size, else [n, size, size]."""
    count = 0
    # The header comes first and holds the count, which is known last.
    with tempfile.TemporaryFile() as rows:
        for batch in one_class(batches, ".npy"):
            step = max(1, BLOCK_BYTES // max(1, size * size))
            for start in range(0, len(batch), step):
                pixels = _sized(batch[start : start + step], size).pixels.mean(axis=1)
                rows.write((pixels.clip(0, 1) * 255).round().astype(np.uint8).tobytes())
            count += len(batch)
        shape = (count, SIDE * SIDE) if size == SIDE else (count, size, size)
        npy.write_array_header_1_0(file, {"descr": "|u1", "fortran_order": False, "shape": shape})
        rows.seek(0)
        shutil.copyfileobj(rows, file)


def _sized(batch: StrokeSeq | Raster, size: int) -> Raster:
    if isinstance(batch, Raster):
        if batch.pixels.shape[2:] == (size, size):
            return batch
        batch = batch.trace()
    bitmaps = batch.preset("quickdraw-bitmap") if size == SIDE else batch.render(size)
    assert isinstance(bitmaps, Raster)
    return bitmaps
