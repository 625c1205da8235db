"""Vectors that wait on disk until all of them are known."""

from collections.abc import Iterator
from tempfile import TemporaryFile
from typing import Self

import numpy as np

from sketchzoo.sketch.ragged import Floats, Mask

BLOCK_BYTES = 1 << 25


class Spool:
    """Cells must be fitted to a sample of everything, since files often come sorted by class."""

    def __init__(self, width: int) -> None:
        self.width, self.count = width, 0
        self.kept: Mask | None = None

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

    def keep(self, kept: Mask) -> None:
        """Leave the others out, once all are written."""
        self.kept, self.count = kept, int(kept.sum())

    def blocks(self) -> Iterator[Floats]:
        self.file.seek(0)
        row, start = 4 * self.width, 0
        while block := self.file.read(max(BLOCK_BYTES // row, 1) * row):
            rows = np.frombuffer(block, np.float32).reshape(-1, self.width)
            yield rows if self.kept is None else rows[self.kept[start : start + len(rows)]]
            start += len(rows)

    def sample(self, share: float) -> Floats:
        rng = np.random.default_rng(0)
        chosen = [block[rng.random(len(block)) < share] for block in self.blocks()]
        return np.concatenate([np.empty((0, self.width), np.float32), *chosen])
