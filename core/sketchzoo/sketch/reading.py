"""From whatever the user has to sketch types."""

import gzip
import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from sketchzoo.errors import InputError
from sketchzoo.registry import registry, resolve
from sketchzoo.sketch.graph import SketchGraph
from sketchzoo.sketch.raster import Raster
from sketchzoo.sketch.strokes import StrokeSeq

Sketches = StrokeSeq | Raster | list[StrokeSeq | Raster]


@dataclass(frozen=True)
class Chunk:
    """Some consecutive sketches of one source."""

    sketches: StrokeSeq | Raster
    source: str | None = None
    """The file that they came from, if they came from one."""
    start: int = 0
    """The index of the first of them within that file."""


def read(source: Any) -> Sketches:
    """Read a file, point lists, a sketch type, or a list of these."""
    return merge([chunk.sketches for chunk in chunks(source)])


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
    if isinstance(source, StrokeSeq | Raster):
        yield Chunk(source)
    elif isinstance(source, SketchGraph):
        yield Chunk(source.strokes)
    elif isinstance(source, str | os.PathLike):
        yield from _file(Path(source))
    else:
        for item in source:
            yield from chunks(item)


def _file(path: Path) -> Iterator[Chunk]:
    name = path.name.removesuffix(".gz")
    reader = next(f.reader for f in registry().formats if name.endswith(f.suffixes) and f.reader)
    start = 0
    try:
        with gzip.open(path) if path.suffix == ".gz" else path.open("rb") as file:
            for sketches in resolve(reader)(file, name):
                yield Chunk(sketches, str(path), start)
                start += len(sketches)
    except InputError as error:
        error.source = str(path)
        raise
