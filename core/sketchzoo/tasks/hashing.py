"""Hashing: a few bits that differ little between things that are alike."""

from typing import Annotated, Any

import numpy as np
from msgspec import Meta
from numpy.typing import NDArray

from sketchzoo.datasets import Dataset
from sketchzoo.errors import InputError
from sketchzoo.hub.model import Measure
from sketchzoo.tasks.embedding import Embedder
from sketchzoo.tasks.searching import hamming_from

Bits = Annotated[int, Meta(ge=8, le=4096, multiple_of=8)]


class Hasher(Embedder):
    """An embedder whose values' signs are a code. A shorter code is the start of a longer one."""

    @property
    def lengths(self) -> tuple[int, ...]:
        """The numbers of bits that it was trained for, each a multiple of 8."""
        raise NotImplementedError

    @property
    def dimensions(self) -> int:
        return max(self.lengths)

    def hash(self, source: Any, kind: str = "sketch", bits: int | None = None) -> NDArray[np.uint8]:
        """[items, bits / 8], by default the longest code. `numpy.unpackbits` gives the bits."""
        length = self.length(bits)
        return np.packbits(self.embed(source, kind)[:, :length] > 0, axis=1)

    def length(self, bits: int | None) -> int:
        if bits is not None and bits not in self.lengths:
            expected = ", ".join(map(str, self.lengths))
            raise InputError(f"got bits={bits!r}; {self.config.name} has codes of {expected}")
        return int(bits or max(self.lengths))

    def measure_for(self, task: str, data: Dataset) -> Measure:
        if task != "hashing":
            return super().measure_for(task, data)
        lengths = sorted(self.lengths, reverse=True)
        return self.searching(
            data, lambda vectors: {f" at {n} bits": hamming_from(vectors, n) for n in lengths}
        )
