"""Flat arrays that grow piece by piece, on disk if need be."""

import io
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import IO, Any

import numpy as np
from numpy.typing import NDArray

from sketchzoo.sketch.ragged import Indices

Array = NDArray[Any]


class Columns:
    """A column's length and type are known only at the end, so its pieces wait in a spool."""

    def __init__(self, scratch: Path | None) -> None:
        self.scratch = scratch
        self.spool = self._file()
        self.pieces: dict[str, list[tuple[int, int, np.dtype[Any]] | Array]] = defaultdict(list)
        self.ends: dict[str, int] = {}

    def add(self, name: str, values: Array) -> None:
        self.pieces[name].append((self.spool.tell(), values.nbytes, values.dtype))
        self.spool.write(values.tobytes())

    def skip(self, name: str, blank: Array) -> None:
        """Stand in for absent values with a broadcast. A column of nothing else is left out."""
        self.pieces[name].append(blank)

    def add_offsets(self, name: str, offsets: Indices) -> None:
        """Append offsets that start from 0, so that they carry on from the earlier ones."""
        shifted = offsets[1:] + self.ends[name] if name in self.ends else offsets
        self.ends[name] = self.ends.get(name, 0) + int(offsets[-1])
        self.add(name, shifted)

    def finish(self, **widen: Callable[[Array], Array]) -> dict[str, Array]:
        """Each column in the widest type of its pieces, by a cast or by its function in `widen`."""
        columns: dict[str, Array] = {}
        with self.spool:
            for name, pieces in self.pieces.items():
                if types := {piece[2] for piece in pieces if isinstance(piece, tuple)}:
                    convert = widen.get(name, np.asarray) if len(types) > 1 else np.asarray
                    arrays = map(convert, self._arrays(name))
                    columns[name] = self._join(arrays, np.result_type(*types))
        return columns

    def _arrays(self, name: str) -> Iterator[Array]:
        for piece in self.pieces[name]:
            if isinstance(piece, tuple):
                start, size, dtype = piece
                self.spool.seek(start)
                yield np.frombuffer(self.spool.read(size), dtype)
            else:
                yield piece

    def _join(self, arrays: Iterator[Array], dtype: np.dtype[Any]) -> Array:
        if self.scratch is None:
            return np.concatenate([array.ravel() for array in arrays], dtype=dtype)
        with self._file() as file:
            file.writelines(array.astype(dtype, copy=False).tobytes() for array in arrays)
            file.flush()
            return np.memmap(file, dtype, "r") if file.tell() else np.empty(0, dtype)

    def _file(self) -> IO[bytes]:
        return io.BytesIO() if self.scratch is None else tempfile.TemporaryFile(dir=self.scratch)
