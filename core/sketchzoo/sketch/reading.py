"""From whatever the user has to sketch types.

An error's `record` counts within the batch that its raiser was building or was given. Whoever
knows where that batch starts adds this, once: `chunks` for a reader, and `Chunk.located` for code
that works on a chunk.
"""

import gzip
import io
import os
import sys
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain, groupby, islice
from pathlib import PurePath
from typing import Any, BinaryIO

import numpy as np

from sketchzoo.errors import InputError
from sketchzoo.registry import resolve
from sketchzoo.sketch import nested, opening
from sketchzoo.sketch.arrays import from_array
from sketchzoo.sketch.graph import SketchGraph
from sketchzoo.sketch.limits import MAX_NESTING, MAX_POINTS_PER_SKETCH
from sketchzoo.sketch.raster import Raster
from sketchzoo.sketch.strokes import StrokeSeq

Sketches = StrokeSeq | Raster | list[StrokeSeq | Raster]
LISTS_AT_ONCE = 4096


@dataclass(frozen=True)
class Chunk:
    """Some consecutive sketches of one source."""

    sketches: StrokeSeq | Raster
    source: str | None = None
    """The file that they came from, if they came from one."""
    start: int = 0
    """The index of the first of them within that file, or else within the whole input."""

    @contextmanager
    def located(self) -> Iterator[None]:
        """Make an error about one of these sketches name the file and the record in it."""
        try:
            yield
        except InputError as error:
            locate(error, self.source, self.start)
            raise


def locate(error: InputError, source: str | None, start: int) -> None:
    """Place an error about a batch that begins at `start` in `source`, unless it has a place."""
    if error.source is None:
        error.source = source
        error.record = None if error.record is None else error.record + start


def read(source: Any) -> Sketches:
    """Read a file, a folder, a picture, point lists, a sketch type, or a list of these."""
    return merge([chunk.sketches for chunk in chunks(source)])


def traced(source: Any) -> StrokeSeq:
    """`read`, with every picture traced."""
    return StrokeSeq.concat([chunk.sketches.trace() for chunk in chunks(source)])


def merge(batches: Sequence[StrokeSeq | Raster]) -> Sketches:
    """One batch if these can be concatenated, and otherwise a list with one batch per sketch."""
    strokes = [batch for batch in batches if isinstance(batch, StrokeSeq)]
    if len(strokes) == len(batches):
        return StrokeSeq.concat(strokes)
    pictures = [batch for batch in batches if isinstance(batch, Raster)]
    if not strokes and len({batch.pixels.shape[1:] for batch in pictures}) == 1:
        return Raster.concat(pictures)
    return [sketch for batch in batches for sketch in batch]


def chunks(source: Any) -> Iterator[Chunk]:
    """Read `source` piece by piece, so that a file of any size takes little memory."""
    count = 0
    try:
        for piece in _pieces(source, 0):
            chunk = piece if isinstance(piece, Chunk) else Chunk(piece, None, count)
            yield chunk
            count += len(chunk.sketches)
    except InputError as error:
        if count and error.source is None:
            error.record = count + (error.record or 0)
        raise


def _pieces(source: Any, depth: int) -> Iterator[Chunk | StrokeSeq | Raster]:
    """Chunks for what comes from files, and bare batches for the rest."""
    if isinstance(source, StrokeSeq | Raster | Chunk):
        yield source
    elif isinstance(source, SketchGraph):
        yield source.strokes
    elif isinstance(source, str | os.PathLike):
        yield from _path(os.fsdecode(source))
    elif isinstance(source, bytes | bytearray | memoryview):
        yield from _stream(io.BytesIO(source), "<bytes>", "")
    elif hasattr(source, "read"):
        name = source.name if isinstance(getattr(source, "name", None), str) else ""
        yield from _stream(source, name or "<file>", PurePath(name).name)
    elif (pil := sys.modules.get("PIL.Image")) and isinstance(source, pil.Image):
        yield Raster.from_image(source)
    elif hasattr(source, "__array__"):
        # A tensor has to leave its graph and its device first.
        array = np.asarray(source.detach().cpu() if hasattr(source, "detach") else source)
        paths = array.ndim == 1 and all(isinstance(item, str | os.PathLike) for item in array)
        yield from _items(array, depth) if paths else [from_array(array)]
    elif isinstance(source, dict):
        yield nested.to_strokes(source)
    elif isinstance(source, Iterable):
        yield from _items(source, depth)
    else:
        expected = "a path, a picture, point lists or a sketch type"
        raise InputError(f"got {type(source).__name__}; expected {expected}")


def _items(source: Iterable[Any], depth: int) -> Iterator[Chunk | StrokeSeq | Raster]:
    if depth > MAX_NESTING:
        raise InputError(f"the lists are nested over {MAX_NESTING} deep; {nested.EXPECTED}")
    rest = iter(source)
    first = [*islice(rest, 2)]
    if (depth and not first) or (first and all(map(nested.is_empty, first))):
        first += rest
        if nested.level(first) is None:
            raise InputError("the drawing is empty; expected a stroke")
    if nested.level(first) in (nested.POINT, nested.STROKE, nested.SKETCH):
        first += rest
        # Among files, pictures and whole sketches, a lone stroke is a sketch of its own.
        if all(map(_is_stroke_or_less, first)):
            yield nested.to_strokes(first)
            return
    for listed, run in groupby(chain(first, rest), lambda i: nested.level(i) == nested.SKETCH):
        if listed:
            while sketches := [*islice(run, LISTS_AT_ONCE)]:
                yield nested.to_strokes(sketches)
        else:
            for item in run:
                yield from _pieces(item, depth + 1)


def _is_stroke_or_less(item: Any) -> bool:
    if (level := nested.level(item)) is not None:
        return level <= nested.STROKE
    return isinstance(item, list | tuple) or nested.is_empty(item)


def _path(given: str) -> Iterator[Chunk]:
    if given == opening.STDIN:
        yield from _stream(sys.stdin.buffer, given, "")
        return
    for path in opening.files(given):
        source = given if path == PurePath(given) else str(path)
        with opening.open_path(path, source) as file:
            yield from _stream(file, source, path.name)


def _stream(file: BinaryIO, source: str, name: str) -> Iterator[Chunk]:
    start = 0
    try:
        for sketches in _batches(file, opening.unzipped_name(name)):
            if isinstance(sketches, StrokeSeq):
                _check_points(sketches)
            if len(sketches):
                yield Chunk(sketches, source, start)
                start += len(sketches)
        if not start:
            raise InputError("the file holds no drawing")
    except InputError as error:
        locate(error, source, start)
        raise


def _batches(file: BinaryIO, name: str) -> Iterator[StrokeSeq | Raster]:
    try:
        contents, head = opening.unzipped(file)
        reader = opening.format_of(name, head).reader
        assert reader is not None
        yield from resolve(reader)(contents, name)
    except EOFError:
        raise InputError("the file is truncated; save or download it again") from None
    except gzip.BadGzipFile, zlib.error:
        raise InputError("the gzip data is damaged; save or download the file again") from None
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror or error}") from None
    except RecursionError:
        raise InputError("the file is nested too deeply to be a drawing") from None


def _check_points(sketches: StrokeSeq) -> None:
    if (over := np.diff(sketches.point_offsets) > MAX_POINTS_PER_SKETCH).any():
        problem = f"the drawing is over the limit of {MAX_POINTS_PER_SKETCH:,} points; simplify it"
        raise InputError(problem, record=int(over.argmax()))
