"""SVG."""

from collections.abc import Iterator
from typing import BinaryIO

import numpy as np
import svgelements

from sketchzoo import StrokeSeq


def read(file: BinaryIO, name: str) -> Iterator[StrokeSeq]:
    strokes: list[list] = []
    for shape in svgelements.SVG.parse(file).elements():
        if isinstance(shape, svgelements.Shape):
            for segment in shape.segments():
                if isinstance(segment, svgelements.Move):
                    strokes.append([tuple(segment.end)])
                else:
                    strokes[-1].extend(segment.npoint(np.linspace(0, 1, 9)[1:]))
    yield StrokeSeq.from_lists([strokes])
