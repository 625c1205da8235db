"""QuickDraw's binary format. The class is the file's name."""

from collections.abc import Iterator
from pathlib import PurePath
from typing import BinaryIO

import numpy as np

from sketchzoo import StrokeSeq
from sketchzoo.sketch import ragged


def read(file: BinaryIO, name: str) -> Iterator[StrokeSeq]:
    data = file.read()
    at, starts, lengths, counts = 0, [], [], []
    while at < len(data):
        counts.append(int.from_bytes(data[at + 15 : at + 17], "little"))
        at += 17
        for _ in range(counts[-1]):
            lengths.append(data[at] + 256 * data[at + 1])
            starts.append(at + 2)
            at += 2 + 2 * lengths[-1]
    xs = np.repeat(starts, lengths) + ragged.positions(ragged.offsets_of(lengths))
    points = np.frombuffer(data, np.uint8)[np.stack([xs, xs + np.repeat(lengths, lengths)], 1)]
    yield StrokeSeq.from_lengths(points, lengths, counts, label=[PurePath(name).stem] * len(counts))
