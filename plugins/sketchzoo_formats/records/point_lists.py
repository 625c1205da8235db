"""JSON that holds lists of points: plain, from signature pads, or as QuickDraw's records."""

from collections.abc import Iterator
from typing import BinaryIO

import msgspec

from sketchzoo import InputError, StrokeSeq
from sketchzoo.sketch import nested
from sketchzoo.sketch.limits import read_document
from sketchzoo_formats.records import ndjson
from sketchzoo_formats.records.common import without_bom

_records = msgspec.json.Decoder(ndjson.Record | list[ndjson.Record])


def read(file: BinaryIO, name: str) -> Iterator[StrokeSeq]:
    text = without_bom(read_document(file))
    try:
        if b'"drawing"' in text:
            found = _records.decode_lines(text)
            records = [r for each in found for r in (each if isinstance(each, list) else [each])]
            yield ndjson.from_records(records)
            return
        documents = msgspec.json.Decoder().decode_lines(text)
    except ndjson.JSON_ERRORS as error:
        raise InputError(ndjson.json_problem(error, text, "strokes of points")) from None
    for document in documents:
        yield nested.to_strokes(document)
