"""QuickDraw's binary format. The class is the file's name."""

from collections.abc import Iterable, Iterator
from typing import Any, BinaryIO

import numpy as np

from sketchzoo import InputError, Raster, StrokeSeq
from sketchzoo.sketch import ragged
from sketchzoo.sketch.limits import MAX_POINTS_PER_SKETCH
from sketchzoo_formats.records.common import (
    BLOCK_BYTES,
    class_of,
    one_class,
    scanner,
    texts_of,
    write_strokes,
)

# A drawing is this header and then, for each stroke, a uint16 n, n bytes of x and n bytes of y.
HEADER = np.dtype(
    [("key", "<u8"), ("country", "S2"), ("recognized", "i1"), ("time", "<u4"), ("strokes", "<u2")]
)
HEADER_BYTES = HEADER.itemsize
MAX_COUNT = 2**16 - 1
MAX_DRAWING_BYTES = HEADER_BYTES + 2 * MAX_COUNT + 2 * MAX_POINTS_PER_SKETCH
FOREIGN = "this is not QuickDraw's binary format, or it is damaged"


def read(file: BinaryIO, name: str) -> Iterator[StrokeSeq]:
    data = b""
    while block := file.read(BLOCK_BYTES):
        data += block
        heads, starts = np.empty((2, len(data) // 2 + 1), np.int64)
        count, strokes, end = scanner(_scan, len(data))(data, heads, starts)
        if count:
            yield _sketches(data, heads[:count], starts[:strokes], name)
        data = data[end:]
        if len(data) > MAX_DRAWING_BYTES or (len(data) > 10 and data[10] > 1):
            raise InputError(f"{FOREIGN}; download it again", record=0)
    if data:
        raise InputError("the file is truncated; download it again", record=0)


def _scan(data: bytes, heads: Any, starts: Any) -> tuple[int, int, int]:
    """Note where drawings and strokes start. Count those of whole drawings, and their bytes."""
    count = strokes = end = 0
    while end + HEADER_BYTES <= len(data):
        at = end + HEADER_BYTES
        stroke, last = strokes, strokes + data[at - 2] + 256 * data[at - 1]
        while stroke < last and at + 2 <= len(data):
            starts[stroke] = at
            stroke, at = stroke + 1, at + 2 + 2 * (data[at] + 256 * data[at + 1])
        if stroke < last or at > len(data):
            break
        heads[count] = end
        count, strokes, end = count + 1, last, at
    return count, strokes, end


def _sketches(data: bytes, heads: ragged.Indices, starts: ragged.Indices, name: str) -> StrokeSeq:
    octets = np.frombuffer(data, np.uint8)
    headers = octets[heads[:, None] + np.arange(HEADER_BYTES)].view(HEADER)[:, 0]
    # The format has no magic number, and this flag is the one byte that can be checked.
    if (odd := headers["recognized"] >> 1 != 0).any():
        raise InputError(f"{FOREIGN}; download it again", record=int(odd.argmax()))
    lengths = octets[starts] + 256 * octets[starts + 1].astype(np.int64)
    xs = (starts + 2).repeat(lengths) + ragged.positions(ragged.offsets_of(lengths))
    points = np.stack([octets[xs], octets[xs + lengths.repeat(lengths)]], axis=1)
    keys = None
    if (keyed := headers["key"] != 0).any():
        keys = np.full(len(headers), None)
        keys[keyed] = [*map(str, headers["key"][keyed].tolist())]
    label = class_of(name, len(headers))
    return StrokeSeq.from_lengths(points, lengths, headers["strokes"], label=label, key=keys)


def write(batches: Iterable[StrokeSeq | Raster], file: BinaryIO) -> None:
    write_strokes(one_class(batches, ".bin"), lambda sketches: file.write(_packed(sketches)))


def _packed(sketches: StrokeSeq) -> bytes:
    points, lengths = sketches.points, np.diff(sketches.stroke_offsets)
    counts = np.diff(sketches.sketch_offsets)
    advice = "apply the preset 'quickdraw' (convert --preset quickdraw), or write .ndjson"
    if (odd := points != points.clip(0, 255).round()).any():
        point, axis = divmod(int(odd.argmax()), 2)
        problem = f"got the coordinate {points[point, axis]:g}, and .bin holds whole 0 to 255"
        raise InputError(f"{problem}; {advice}", record=int(sketches.sketch_of_point[point]))
    longest = np.maximum.reduceat(lengths, sketches.sketch_offsets[:-1])
    if (odd := np.maximum(counts, longest) > MAX_COUNT).any():
        problem = f".bin holds at most {MAX_COUNT} strokes of {MAX_COUNT} points"
        raise InputError(f"{problem}; {advice}", record=int(odd.argmax()))

    headers = np.zeros(len(sketches), HEADER)
    headers["key"] = [*map(_key_number, texts_of(sketches.key, len(sketches)))]
    headers["recognized"], headers["strokes"] = 1, counts
    before = ragged.offsets_of(2 + 2 * lengths)
    starts = before[:-1] + HEADER_BYTES * (sketches.sketch_of_stroke + 1)
    heads = starts[sketches.sketch_offsets[:-1]] - HEADER_BYTES
    octets = np.empty(before[-1] + headers.nbytes, np.uint8)
    octets[heads[:, None] + np.arange(HEADER_BYTES)] = headers[:, None].view(np.uint8)
    octets[starts], octets[starts + 1] = lengths % 256, lengths // 256
    xs = (starts + 2).repeat(lengths) + ragged.positions(sketches.stroke_offsets)
    octets[xs], octets[xs + lengths.repeat(lengths)] = points.T
    return octets.tobytes()


def _key_number(key: str | None) -> int:
    """The key as a uint64, or 0, which means none, if it is not such a number."""
    return int(key) if key and len(key) <= 20 and key.isdecimal() and int(key) < 2**64 else 0
