"""Parquet, with one row a sketch and a column for every field of `StrokeSeq`."""

import shutil
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from typing import Any, BinaryIO

import msgspec
import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
from numpy.typing import NDArray

from sketchzoo import InputError, Raster, StrokeSeq
from sketchzoo.sketch import OPTIONAL
from sketchzoo.sketch.limits import MAX_DOCUMENT_BYTES
from sketchzoo_formats.records import kaggle_csv
from sketchzoo_formats.records.common import BLOCK_POINTS, names, texts_of, write_strokes

VERSION_KEY, VERSION = b"sketchzoo.version", b"1"
COLUMNS = {"x": ("point", np.float32, (), None), "y": ("point", np.float32, (), None), **OPTIONAL}
DEPTHS = {"sketch": 0, "stroke": 1, "point": 2}
FOREIGN_COLUMNS = ("drawing", "word", "label", "key_id")
BATCH_ROWS = 4096


def _type(level: str, dtype: type, shape: tuple[int, ...]) -> pa.DataType:
    kind = pa.string() if dtype is object else pa.from_numpy_dtype(dtype)
    for _ in range(DEPTHS[level] + len(shape)):
        kind = pa.list_(kind)
    return kind


# A later batch may have fields that the first lacks, so every column is there, null if unused.
SCHEMA = pa.schema(
    {name: _type(*column[:3]) for name, column in COLUMNS.items()}, metadata={VERSION_KEY: VERSION}
)


def to_arrow(sketches: StrokeSeq) -> pa.Table:
    fields = {**vars(sketches), "x": sketches.points[:, 0], "y": sketches.points[:, 1]}
    columns = []
    for name, (level, dtype, shape, _) in COLUMNS.items():
        if (values := fields[name]) is None:
            columns.append(pa.nulls(len(sketches), SCHEMA.field(name).type))
        elif dtype is object:
            columns.append(pa.array(texts_of(values, len(sketches)), pa.string()))
        else:
            column = pa.array(values.ravel())
            groups = [np.arange(0, values.size + 1, width) for width in shape]
            groups += [sketches.stroke_offsets, sketches.sketch_offsets][2 - DEPTHS[level] :]
            for offsets in groups:
                column = pa.ListArray.from_arrays(offsets.astype(np.int32), column)
            columns.append(column)
    return pa.table(columns, schema=SCHEMA)


def from_arrow(rows: pa.RecordBatch) -> StrokeSeq:
    x = rows["x"].cast(SCHEMA.field("x").type)
    counts, lengths = _lengths(x), _lengths(x.flatten())
    sketches = StrokeSeq.from_lengths(np.zeros((lengths.sum(), 2)), lengths, counts)
    if rows["y"].null_count:
        raise InputError("a row has no y; expected x and y for every sketch")
    fields = {
        name: _field(rows[name], name, sketches) for name in COLUMNS if name in rows.schema.names
    }
    return sketches.replace(points=np.stack([fields.pop("x"), fields.pop("y")], axis=1), **fields)


def _lengths(lists: pa.Array) -> NDArray[np.int64]:
    return pc.list_value_length(lists).fill_null(0).to_numpy()


def _field(column: pa.Array, name: str, sketches: StrokeSeq) -> Any:
    if column.null_count == len(column):
        return None
    level, dtype, shape, missing = COLUMNS[name]
    if dtype is object:
        return names(column.to_pylist())
    column = column.cast(SCHEMA.field(name).type)
    present = column.is_valid().to_numpy(zero_copy_only=False)
    sizes = [np.diff(sketches.sketch_offsets), np.diff(sketches.stroke_offsets)][: DEPTHS[level]]
    column = column.drop_null()
    for expected in sizes:
        if not np.array_equal(_lengths(column), expected[present]):
            raise InputError(f"the column {name!r} does not fit x; expected one value a {level}")
        column, present = column.flatten(), present.repeat(expected)
    values = (column.flatten() if shape else column).to_numpy(zero_copy_only=False)
    if present.all():
        return values.reshape(-1, *shape)
    filled: NDArray[Any] = np.full((len(present), *shape), missing, dtype)
    filled[present] = values.reshape(-1, *shape)
    return filled


def read(file: BinaryIO, name: str) -> Iterator[StrokeSeq]:
    with ExitStack() as stack:
        if not file.seekable():  # The table of contents is at the end.
            spool = stack.enter_context(tempfile.TemporaryFile())
            shutil.copyfileobj(file, spool)
            file = spool
        try:
            yield from _batches(pq.ParquetFile(file, page_checksum_verification=True))
        except InputError:
            raise
        except (pa.ArrowException, OSError, ValueError, KeyError) as error:
            cause = str(error).partition("\n")[0][:100]
            problem = f"the Parquet file is truncated or damaged ({cause!r}); save it again"
            raise InputError(problem) from None


def _batches(parquet: pq.ParquetFile) -> Iterator[StrokeSeq]:
    schema = parquet.schema_arrow
    if (version := (schema.metadata or {}).get(VERSION_KEY, VERSION)) != VERSION:
        raise InputError(f"the file has version {version.decode()!r}; upgrade sketchzoo to read it")
    ours = "x" in schema.names and "y" in schema.names
    if ours and not (pa.types.is_nested(schema.field("x").type)):
        raise InputError("x holds one value a row; expected a list of strokes for each sketch")
    if not ours and "drawing" not in schema.names:
        found = f"the columns are {schema.names[:8]}"
        raise InputError(f"{found}; expected x and y, or QuickDraw's drawing")
    columns = [name for name in (COLUMNS if ours else FOREIGN_COLUMNS) if name in schema.names]
    # Looking at a damaged column's metadata aborts the process, while a scan raises an error.
    parquet.scan_contents()
    for group in range(parquet.num_row_groups):
        size = _rows_at_once(parquet.metadata.row_group(group))
        for rows in parquet.iter_batches(size, [group], columns, use_threads=False):
            yield from_arrow(rows) if ours else _from_drawings(rows)


def _rows_at_once(group: pq.RowGroupMetaData) -> int:
    """Repeated values take no room in a file, so its size says nothing of the memory it needs."""
    values = max(group.column(index).num_values for index in range(group.num_columns))
    if values > MAX_DOCUMENT_BYTES:
        problem = f"a row group is over the limit of {MAX_DOCUMENT_BYTES:,} values"
        raise InputError(f"{problem}; write the file with a smaller row_group_size")
    return max(1, min(BATCH_ROWS, 2 * BLOCK_POINTS * group.num_rows // max(values, 1)))


def _from_drawings(rows: pa.RecordBatch) -> StrokeSeq:
    """QuickDraw's records, as pandas saves Google's ndjson or Kaggle's CSV."""
    columns = rows.to_pydict()
    texts = [
        d if isinstance(d, str) else msgspec.json.encode(d).decode() for d in columns["drawing"]
    ]
    blank = [None] * len(rows)
    labels = columns.get("word", columns.get("label", blank))
    return kaggle_csv.from_cells(texts, labels, columns.get("key_id", blank))


def write(batches: Iterable[StrokeSeq | Raster], file: BinaryIO) -> None:
    waiting: list[pa.Table] = []
    points = 0
    with pq.ParquetWriter(file, SCHEMA, compression="zstd", write_page_checksum=True) as writer:

        def put(sketches: StrokeSeq) -> None:
            # A row group for each of many small files would make the file large and slow.
            nonlocal points
            waiting.append(to_arrow(sketches))
            if (points := points + len(sketches.points)) >= BLOCK_POINTS or len(waiting) > 1000:
                writer.write_table(pa.concat_tables(waiting))
                waiting.clear()
                points = 0

        write_strokes(batches, put)
        if waiting:
            writer.write_table(pa.concat_tables(waiting))
