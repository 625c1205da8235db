"""StrokeAggregator's and StrokeStrip's `.scap`: a line for each point, braces round a stroke."""

import re
from collections.abc import Iterator
from typing import BinaryIO

import numpy as np

from sketchzoo import InputError, StrokeSeq
from sketchzoo.sketch.limits import read_document

STROKE = re.compile(r"\{([^{}]*)\}")


def read(file: BinaryIO, name: str) -> Iterator[StrokeSeq]:
    """A stroke's cluster, the curve that it is meant to be a part of, becomes its `part`."""
    try:
        text = read_document(file).decode("utf-8-sig")
    except UnicodeDecodeError:
        raise InputError("the text is not UTF-8; save it as UTF-8") from None
    blocks = STROKE.findall(text)
    if not len(blocks) == text.count("{") == text.count("}"):
        raise InputError("a stroke's braces do not match; save or download the file again")
    try:
        strokes = [*map(_stroke, blocks)]
        part = np.array([cluster for points, cluster in strokes for _ in points], np.int32)
    except ValueError, OverflowError:
        raise InputError(
            "expected `#stroke cluster` and lines of `x y pressure` in braces"
        ) from None
    yield StrokeSeq.from_lists([[points for points, _ in strokes]], part=part)


def _stroke(block: str) -> tuple[list[tuple[float, float]], int]:
    header, *lines = [words for line in block.splitlines() if (words := line.split())]
    if not header[0].startswith("#"):
        raise ValueError
    rows = (words for words in lines if not words[0].startswith(("#", "@")))
    return [(float(x), float(y)) for x, y, *_ in rows], int(header[-1])
