"""Vectors that wait on disk until all of them are known."""

from collections.abc import Iterator
from tempfile import TemporaryFile
from typing import Self

import numpy as np

from sketchzoo.sketch.ragged import Floats

BLOCK_BYTES = 1 << 25


class Spool:
    """Cells must be fitted to a sample of everything, since files often come sorted by class."""

    def __init__(self, width: int) -> None:
        self.width, self.count = width, 0

    def __enter__(self) -> Self:
        self.file = TemporaryFile()
        return self

    def __exit__(self, *error: object) -> None:
        self.file.close()

    def __len__(self) -> int:
        return self.count

    def write(self, vectors: Floats) -> None:
        self.file.write(np.ascontiguousarray(vectors, np.float32).data)
        self.count += len(vectors)

    def blocks(self) -> Iterator[Floats]:
        self.file.seek(0)
        row = 4 * self.width
        while block := self.file.read(max(BLOCK_BYTES // row, 1) * row):
            yield np.frombuffer(block, np.float32).reshape(-1, self.width)

    def sample(self, share: float) -> Floats:
        rng = np.random.default_rng(0)
        chosen = [block[rng.random(len(block)) < share] for block in self.blocks()]
        return np.concatenate([np.empty((0, self.width), np.float32), *chosen])
