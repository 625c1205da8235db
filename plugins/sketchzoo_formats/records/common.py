"""What the record formats share."""

import codecs
import logging
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import Any, BinaryIO

import numpy as np

from sketchzoo import InputError, Raster, StrokeSeq
from sketchzoo.sketch import Names, locate, ragged
from sketchzoo.sketch.limits import MAX_DOCUMENT_BYTES

log = logging.getLogger(__name__)

BLOCK_BYTES = 2**20
BLOCK_POINTS = 2**19
WORTH_COMPILING = 2**18
_CLASS_FILE = re.compile(
    r"(?:full_binary_|full_numpy_bitmap_|sketchrnn_)?(.*?)(?:\.full)?(?:\.\w+)?", re.DOTALL
)


def scanner(function: Callable[..., Any], size: int) -> Callable[..., Any]:
    """`function`, compiled unless Python gets through `size` bytes sooner than numba loads."""
    return _compiled(function) if size > WORTH_COMPILING or "numba" in sys.modules else function


@cache
def _compiled(function: Callable[..., Any]) -> Callable[..., Any]:
    import numba

    return numba.njit(cache=True, nogil=True)(function)


def without_bom(text: bytes) -> bytes:
    if text.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        raise InputError("the file is UTF-16 text; save it as UTF-8")
    return text.removeprefix(codecs.BOM_UTF8)


def line_blocks(file: BinaryIO) -> Iterator[bytes]:
    """The file in blocks of whole lines."""
    while block := file.read(BLOCK_BYTES):
        rest = file.readline(MAX_DOCUMENT_BYTES)
        if len(rest) == MAX_DOCUMENT_BYTES:
            limit = f"{MAX_DOCUMENT_BYTES // 2**20} MB"
            raise InputError(f"a line is over the limit of {limit}; expected one drawing a line")
        yield without_bom(block + rest)


def names(values: list[Any]) -> Names | None:
    """A column of labels or keys as text, or None if no sketch has one."""
    if values.count(None) == len(values):
        return None
    if not set(map(type, values)) <= {str, type(None)}:
        values = [None if value is None else str(value) for value in values]
    return np.array(values, object)


def class_of(name: str, count: int) -> Names | None:
    """The labels in a file that is named after its class, as Google's downloads are."""
    found = _CLASS_FILE.fullmatch(name.encode(errors="replace").decode())
    return np.full(count, found[1], object) if found and found[1] else None


def write_strokes(batches: Iterable[StrokeSeq | Raster], put: Callable[[StrokeSeq], Any]) -> None:
    """Hand the batches to `put` as strokes, in pieces of a bounded size."""
    for batch in batches:
        strokes = batch.trace()
        spans = ragged.spans(np.diff(strokes.point_offsets), BLOCK_POINTS)
        for span in spans:
            try:
                put(strokes if len(spans) == 1 else strokes[span])
            except InputError as error:
                locate(error, None, span.start)
                raise


def one_class(batches: Iterable[StrokeSeq | Raster], suffix: str) -> Iterator[StrokeSeq | Raster]:
    """Pass batches to a format that has no labels, and say so if that mixes classes."""
    labels: set[str | None] = set()
    for batch in batches:
        labels.update(() if batch.label is None else batch.label)
        yield batch
    if len(labels := labels - {None}) > 1:
        advice = "write .ndjson or .parquet to keep them"
        log.warning("%s holds no labels, so %d classes are mixed; %s", suffix, len(labels), advice)


def texts_of(column: Names | None, count: int) -> list[str | None]:
    """A column of labels or keys as a list to store."""
    text = None if column is None else names(column.tolist())
    return [None] * count if text is None else text.tolist()
