"""The CSV of Kaggle's QuickDraw challenge: a `drawing` column, and maybe `word` and `key_id`."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice
from typing import Any, BinaryIO

import msgspec

from sketchzoo import InputError, StrokeSeq
from sketchzoo.sketch.limits import MAX_DOCUMENT_BYTES
from sketchzoo_formats.records import drawings
from sketchzoo_formats.records.common import BLOCK_BYTES, line_blocks, names
from sketchzoo_formats.records.ndjson import JSON_ERRORS, json_problem

# The header may come after a title or Excel's "sep=;". It shows which separator is in use.
HEADER = re.compile(r"""(?:^|([,;\t|]))[ "']*drawing[ "']*(?:([,;\t|])|$)""", re.IGNORECASE)
LINES_ABOVE_HEADER = 20

_raw = msgspec.json.Decoder(msgspec.Raw)


def read(file: BinaryIO, name: str) -> Iterator[StrokeSeq]:
    # A raw drawing can be longer than the module's default limit on a cell.
    csv.field_size_limit(max(csv.field_size_limit(), MAX_DOCUMENT_BYTES))
    lines = (line for block in line_blocks(file) for line in io.StringIO(block.decode(), ""))
    try:
        header, separator = _header(lines)
        column = header.index("drawing")
        batch: list[list[str]] = []
        size = 0
        for row in csv.reader(lines, delimiter=separator, skipinitialspace=True):
            if not any(map(str.strip, row)):
                continue
            if len(row) <= column or any(map(str.strip, row[len(header) :])):
                problem = f"the row has {len(row)} cells; expected {len(header)}, as in the header"
                raise InputError(problem, record=len(batch))
            batch.append(row)
            if (size := size + len(row[column]) + 1) >= BLOCK_BYTES:
                yield _sketches(header, batch)
                batch, size = [], 0
        yield _sketches(header, batch)
    except UnicodeDecodeError:
        raise InputError("the text is not UTF-8; save it as CSV UTF-8") from None
    except csv.Error as error:
        raise InputError(f"the CSV is damaged ({error}); save or download it again") from None


def _header(lines: Iterator[str]) -> tuple[list[str], str]:
    for line in islice(lines, LINES_ABOVE_HEADER):
        if found := HEADER.search(line.rstrip("\r\n")):
            separator = found[1] or found[2] or ","
            cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
            if "drawing" in (header := ["_".join(cell.lower().split()) for cell in cells]):
                return header, separator
    raise InputError("the CSV has no 'drawing' column; expected one, as in Kaggle's QuickDraw")


def _sketches(header: list[str], rows: list[list[str]]) -> StrokeSeq:
    def cells(name: str) -> list[str | None]:
        if name not in header:
            return [None] * len(rows)
        at = header.index(name)
        return [row[at].strip() or None if at < len(row) else None for row in rows]

    return from_cells(cells("drawing"), cells("word"), cells("key_id"))


def from_cells(texts: list[Any], labels: list[Any], keys: list[Any]) -> StrokeSeq:
    """Sketches from the columns of a table, whose drawings are JSON that is yet to be checked."""
    checked = [_drawing(text or "[]", record) for record, text in enumerate(texts)]
    return drawings.parse(checked, label=names(labels), key=names(keys))


def _drawing(cell: str, record: int) -> msgspec.Raw:
    try:
        return _raw.decode(cell)
    except JSON_ERRORS as error:
        problem = json_problem(error, cell.encode(), 'a quoted drawing, "[[xs, ys], ...]"')
        raise InputError(problem, record=record) from None
