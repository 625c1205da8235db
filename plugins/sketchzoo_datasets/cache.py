"""The memory-mapped cache: sketches are parsed once, and then fetched by row from an Arrow file.

The file has one row, and each column is a flat list: the points, the offsets and whichever
optional fields the sketches have. Being contiguous, each maps to one numpy array.
"""

import hashlib
import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
from filelock import FileLock
from numpy.typing import NDArray

import sketchzoo
from sketchzoo import InputError, Raster, StrokeSeq
from sketchzoo.files import cache_folder, replacing
from sketchzoo.sketch import OPTIONAL, ragged
from sketchzoo.sketch.ragged import Indices
from sketchzoo_datasets.columns import Columns

VERSION = 1
NUMERIC = {name: field for name, field in OPTIONAL.items() if field[1] is not object}

Pieces = Iterable[tuple[int, StrokeSeq | Raster]]
"""Batches, each with the number of the file that it came from."""


def digest(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:20]


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Be the only process that writes `path`."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{path}.lock"):
            yield
    except OSError as error:
        advice = "set SKETCHZOO_CACHE to a folder with room that you can write to"
        raise InputError(
            f"cannot fill the cache ({error}); {advice}", str(cache_folder())
        ) from None


class Table:
    """Sketches in flat columns. They come back without labels, which are kept apart as numbers."""

    def __init__(self, batch: pa.RecordBatch) -> None:
        self.batch = batch
        flat = {name: batch[name].values for name in batch.schema.names}
        self.labels: list[str] = flat.pop("labels").to_pylist()
        """The different labels that the files give, with "" for none."""
        self.columns: dict[str, NDArray[Any]] = {name: a.to_numpy() for name, a in flat.items()}
        self.codes = self.columns["codes"]
        """[sketches]: the index in `labels` of each sketch's label."""
        self.counts = self.columns["counts"]
        """[files]: how many sketches each file gave."""

    def __reduce__(self) -> tuple[Any, ...]:
        return Table, (self.batch,)

    def __len__(self) -> int:
        return len(self.codes)

    def take(self, indices: Indices) -> StrokeSeq | Raster:
        columns = self.columns
        if "pixels" in columns:
            pixels = columns["pixels"].reshape(-1, *columns["shape"])[indices]
            return Raster(_shades(pixels), key=self._keys(indices))
        strokes, sketch_offsets = ragged.select(columns["sketch_offsets"], indices)
        points, stroke_offsets = ragged.select(columns["stroke_offsets"], strokes)
        rows = {"point": points, "stroke": strokes, "sketch": indices}
        fields: dict[str, Any] = {
            name: columns[name].reshape(-1, *shape).take(rows[level], axis=0)
            for name, (level, _, shape, _) in NUMERIC.items()
            if name in columns
        }
        xy = columns["points"].reshape(-1, 2).take(points, axis=0)
        return StrokeSeq(xy, stroke_offsets, sketch_offsets, key=self._keys(indices), **fields)

    def _keys(self, indices: Indices) -> NDArray[np.object_] | None:
        if not len(text := self.columns["key_text"]):
            return None
        buffers = pa.py_buffer(self.columns["key_offsets"]), pa.py_buffer(text)
        chosen = pa.LargeStringArray.from_buffers(len(self), *buffers).take(indices)
        keys = chosen.to_numpy(zero_copy_only=False)
        keys[keys == ""] = None
        return keys


def cached(name: object, files: list[Path], pieces: Callable[[], Pieces]) -> Table:
    """The table of `pieces()`, which is stored under `name` until one of `files` changes."""
    path = cache_folder() / "datasets" / f"{digest(name)}.arrow"
    states = [(os.path.abspath(file), file.stat()) for file in files]  # noqa: PTH100
    marks = [(file, state.st_size, state.st_mtime_ns, state.st_ctime_ns) for file, state in states]
    stamp = f"{VERSION} {sketchzoo.__version__} {digest(marks)}".encode()
    if (table := _open(path, stamp)) is not None:
        return table
    with locked(path):
        if (table := _open(path, stamp)) is not None:
            return table
        batch = build(pieces(), files, path.parent).batch.replace_schema_metadata({"stamp": stamp})
        options = pa.ipc.IpcWriteOptions(allow_64bit=True)
        with (
            replacing(path) as draft,
            pa.OSFile(str(draft), "wb") as sink,
            pa.ipc.new_file(sink, batch.schema, options=options) as writer,
        ):
            writer.write_batch(batch)
        return Table(pa.ipc.open_file(pa.memory_map(str(path))).get_batch(0))


def _open(path: Path, stamp: bytes) -> Table | None:
    try:
        file = pa.ipc.open_file(pa.memory_map(str(path)))
        return Table(file.get_batch(0)) if file.schema.metadata == {b"stamp": stamp} else None
    except OSError, pa.ArrowInvalid:
        return None


def build(pieces: Pieces, files: list[Path], scratch: Path | None = None) -> Table:
    """Join the pieces, in steady memory if there is a `scratch` folder to lay the columns in."""
    columns = Columns(scratch)
    labels: dict[str, int] = {}
    counts = np.zeros(len(files), np.int64)
    shape = None
    for file, batch in pieces:
        own = batch.pixels.shape[1:] if isinstance(batch, Raster) else ()
        if own != (shape := own if shape is None else shape):
            kinds = [f"pictures of shape {each}" if each else "strokes" for each in (own, shape)]
            problem = "got {}; expected {}, like the files before it".format(*kinds)
            raise InputError(problem, str(files[file]))
        if isinstance(batch, Raster):
            small = (batch.pixels * 255).round().astype(np.uint8)
            exact = np.array_equal(_shades(small), batch.pixels)
            columns.add("pixels", small if exact else batch.pixels)
        else:
            _add_strokes(columns, batch)
        named = _text(batch.label, len(batch)).dictionary_encode()
        codes = [labels.setdefault(label, len(labels)) for label in named.dictionary.to_pylist()]
        columns.add("codes", np.array(codes, np.int32)[named.indices.to_numpy()])
        _, offsets, text = _text(batch.key, len(batch)).buffers()
        ends = np.frombuffer(offsets, np.int64, len(batch) + 1)
        columns.add_offsets("key_offsets", ends)
        columns.add("key_text", np.frombuffer(text or b"", np.uint8, ends[-1]))
        counts[file] += len(batch)
    if shape is None:
        return build([(0, StrokeSeq.concat([]))], files)
    flat = {name: pa.array(values) for name, values in columns.finish(pixels=_shades).items()}
    flat["labels"] = pa.array(list(labels), pa.string())
    flat["counts"], flat["shape"] = pa.array(counts), pa.array(shape, pa.int64())
    lists = {name: pa.LargeListArray.from_arrays([0, len(a)], a) for name, a in flat.items()}
    return Table(pa.record_batch(lists))


def _shades(pixels: NDArray[Any]) -> NDArray[np.float32]:
    return pixels / np.float32(255) if pixels.dtype == np.uint8 else pixels


def _text(values: NDArray[np.object_] | None, count: int) -> pa.Array:
    text = pa.nulls(count, pa.large_string()) if values is None else pa.array(values, "large_utf8")
    return text.fill_null("")


def _add_strokes(columns: Columns, batch: StrokeSeq) -> None:
    for name, (level, dtype, shape, missing) in NUMERIC.items():
        if (values := getattr(batch, name)) is None:
            columns.skip(name, np.broadcast_to(dtype(missing), (batch.count(level), *shape)))
        else:
            columns.add(name, values)
    columns.add_offsets("sketch_offsets", batch.sketch_offsets)
    columns.add_offsets("stroke_offsets", batch.stroke_offsets)
    # QuickDraw's coordinates are bytes, and take a quarter of the room as such.
    small = batch.points.clip(0, 255).astype(np.uint8)
    columns.add("points", small if np.array_equal(small, batch.points) else batch.points)
