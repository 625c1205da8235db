"""QuickDraw's ndjson, raw or simplified: one JSON object a line."""

import re
from collections.abc import Iterable, Iterator
from typing import Any, BinaryIO

import msgspec
import numpy as np
from numpy.typing import NDArray

from sketchzoo import InputError, Raster, StrokeSeq
from sketchzoo.sketch import OPTIONAL
from sketchzoo.sketch.ragged import Indices
from sketchzoo_formats.records import drawings
from sketchzoo_formats.records.common import line_blocks, names, texts_of, write_strokes

VERSION = 1
EXTRAS = ("pressure", "part", "color", "width", "canvas")


class Record(msgspec.Struct, kw_only=True, omit_defaults=True, gc=False):
    word: str | int | None = None
    key_id: str | int | None = None
    drawing: msgspec.Raw
    sketchzoo: dict[str, Any] | None = None
    """What QuickDraw has no field for, and `version`. With it, a third row is always time."""


_decoder = msgspec.json.Decoder(Record)
JSON_ERRORS = (msgspec.DecodeError, UnicodeDecodeError)


def read(file: BinaryIO, name: str) -> Iterator[StrokeSeq]:
    for block in line_blocks(file):
        try:
            records = _decoder.decode_lines(block)
        except JSON_ERRORS:
            lines = filter(bytes.strip, block.splitlines())
            records = [_record(line, index) for index, line in enumerate(lines)]
        yield from_records(records)


def _record(line: bytes, index: int) -> Record:
    try:
        return _decoder.decode(line)
    except JSON_ERRORS as error:
        expected = 'a line such as {"word": "cat", "drawing": [[xs, ys], ...]}'
        raise InputError(json_problem(error, line, expected), record=index) from None


def json_problem(error: Exception, text: bytes, expected: str) -> str:
    """Why some JSON could not be decoded, in the user's terms."""
    if isinstance(error, UnicodeDecodeError):
        return "the text is not UTF-8; save it as UTF-8"
    if "truncated" in str(error):
        return "the JSON is truncated; save or download the file again"
    if re.search(rb"[\[,:]\s*-?(NaN|Infinity|nan|inf)\b", text):
        return "a number is not finite; expected plain numbers"
    return f"{error}; expected {expected}"


def from_records(records: list[Record]) -> StrokeSeq:
    ours = [record.sketchzoo is not None for record in records]
    sketches = drawings.parse(
        [record.drawing for record in records],
        timed=np.array(ours, bool),
        label=names([record.word for record in records]),
        key=names([record.key_id for record in records]),
    )
    return _with_extras(sketches, [r.sketchzoo for r in records]) if any(ours) else sketches


def _offsets(sketches: StrokeSeq, level: str) -> Indices:
    """[sketches + 1]: where each sketch starts in a field of this level."""
    if level == "sketch":
        return np.arange(len(sketches) + 1)
    return sketches.point_offsets if level == "point" else sketches.sketch_offsets


def _with_extras(sketches: StrokeSeq, extras: list[dict[str, Any] | None]) -> StrokeSeq:
    for record, extra in enumerate(extras):
        if extra is not None and extra.get("version") != VERSION:
            problem = f"the record is not of version {VERSION}; upgrade sketchzoo to read it"
            raise InputError(problem, record=record)
    fields = {}
    for name in EXTRAS:
        given = [(at, extra[name]) for at, extra in enumerate(extras) if extra and name in extra]
        if not given:
            continue
        level, dtype, shape, missing = OPTIONAL[name]
        offsets = _offsets(sketches, level)
        field = getattr(sketches, name)
        fields[name] = np.full((offsets[-1], *shape), missing, dtype) if field is None else field
        for record, values in given:
            rows = fields[name][offsets[record] : offsets[record + 1]]
            try:
                with np.errstate(over="ignore"):
                    rows[:] = np.array(values, dtype).reshape(rows.shape)
            except TypeError, ValueError, OverflowError:
                problem = f"{name} does not fit the drawing; expected one value a {level}"
                raise InputError(problem, record=record) from None
    return sketches.replace(**fields)


def write(batches: Iterable[StrokeSeq | Raster], file: BinaryIO) -> None:
    encoder = msgspec.json.Encoder()
    write_strokes(batches, lambda sketches: file.write(encoder.encode_lines(_records(sketches))))


def _records(sketches: StrokeSeq) -> list[Record]:
    from sketchzoo_formats.records.json_text import bracketed, joined, numbers

    rows = [*sketches.points.T, *([] if sketches.time is None else [sketches.time])]
    strokes = joined([bracketed(numbers(row), sketches.stroke_offsets) for row in rows])
    texts = bracketed(strokes, sketches.sketch_offsets).to_pylist()
    columns: dict[str, Iterable[Any]] = {}
    for name in EXTRAS:
        values: NDArray[Any] | None = getattr(sketches, name)
        if values is not None:
            items = joined([*map(numbers, values.T)]) if values.ndim > 1 else numbers(values)
            level = OPTIONAL[name][0]
            items = items if level == "sketch" else bracketed(items, _offsets(sketches, level))
            columns[name] = map(msgspec.Raw, items.to_pylist())
    extras: Iterable[Any] = [None] * len(sketches)
    if columns or sketches.time is not None:
        columns = {"version": [VERSION] * len(sketches), **columns}
        extras = (
            dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)
        )
    labels, keys = (texts_of(each, len(sketches)) for each in (sketches.label, sketches.key))
    return [
        Record(word=label, key_id=key, drawing=msgspec.Raw(text), sketchzoo=extra)
        for label, key, text, extra in zip(labels, keys, texts, extras, strict=True)
    ]
