"""Vectors in faiss, numbered from 0: exact while they are few, and in cells once they are many."""

import math
from collections.abc import Iterator, Mapping
from typing import Any, Literal

import faiss
import numpy as np
from faiss import rev_swig_ptr, swig_ptr
from numpy.typing import NDArray

from sketchzoo.search.spool import Spool
from sketchzoo.sketch.ragged import Floats, Indices

Distance = Literal["cosine", "l1", "hamming"]
Array = NDArray[Any]
EXACT_UP_TO = 50_000
PROBES = 32
"""The cells that a search looks into."""
PER_CELL, ROUNDS = 40, 10
"""The sample and the rounds of k-means."""
RANGE_MARGIN = 0.1
METRICS = {"cosine": faiss.METRIC_INNER_PRODUCT, "l1": faiss.METRIC_L1}


class Codes:
    """In cells, unit vectors take a byte a value. Codes of bits are the signs of the values."""

    def __init__(self, distance: Distance, width: int) -> None:
        self.distance, self.width, self.binary = distance, width, distance == "hamming"
        self.faiss: Any = self._flat()
        self.fitted_to = 0
        """How many vectors there were when the cells were made, or 0 without cells."""

    def __len__(self) -> int:
        return self.faiss.ntotal

    def add(self, new: Spool, leaving: int) -> None:
        """The cells are made anew whenever the vectors have doubled, so that they keep fitting.

        So many of the old ones are `leaving`, and do not count.
        """
        if len(self) - leaving + len(new) <= max(EXACT_UP_TO, 2 * self.fitted_to):
            for block in new.blocks():
                self.faiss.add(self._coded(block))
            return
        with Spool(self.width) as old:
            for block in self._vectors():
                old.write(block)
            total = len(old) + len(new)
            cells = round(math.sqrt(total))
            share = cells * PER_CELL / total
            made = self._cells(cells)
            made.train(self._coded(np.concatenate([old.sample(share), new.sample(share)])))
            for spool in (old, new):
                for block in spool.blocks():
                    made.add(self._coded(block))
        self.faiss, self.fitted_to = made, total

    def keep(self, kept: NDArray[np.bool_]) -> None:
        """Drop the other vectors, and close the gaps in the numbers."""
        self.faiss.remove_ids(faiss.IDSelectorBatch(np.flatnonzero(~kept)))
        numbers = kept.cumsum() - 1
        for _, ids, _ in self._lists():
            ids[:] = numbers[ids]

    def search(self, queries: Floats, count: int) -> tuple[Floats, Indices]:
        """The scores, highest first, and the numbers of the `count` nearest vectors."""
        found, numbers = self._full(self.faiss.search, queries, count)
        if self.binary:
            return (1 - found / self.width).astype(np.float32), numbers
        scores = found.clip(-1, 1) if self.distance == "cosine" else found / -self.width
        return np.asarray(scores, np.float32), numbers

    def nearest(self, queries: Floats, count: int) -> Floats:
        """[queries, count, width]: the nearest vectors themselves."""
        if not self.binary:
            return self._full(self.faiss.search_and_reconstruct, queries, count)[2]
        # faiss has no such call for bits in Python, but all their codes are quickly copied.
        return self._decoded(self.faiss.reconstruct_n(0, len(self))[self.search(queries, count)[1]])

    def _full(self, search: Any, queries: Floats, count: int) -> tuple[Array, ...]:
        """The usual cells may hold too few vectors, and then all are searched."""
        coded = self._coded(queries)
        results = search(coded, count)
        if self.fitted_to and (short := results[1][:, -1] < 0).any():
            every = faiss.SearchParametersIVF()
            every.nprobe = self.faiss.nlist
            for part, again in zip(results, search(coded[short], count, params=every), strict=True):
                part[short] = again
        return results

    # As plain arrays, which outlast faiss's own format and can be checked as they are read

    def arrays(self) -> Iterator[tuple[str, Array]]:
        if not self.fitted_to:
            yield "vectors", self.faiss.reconstruct_n(0, len(self))
            return
        yield "centres", self.faiss.quantizer.reconstruct_n(0, self.faiss.nlist)
        if self.distance == "cosine":
            yield "ranges", faiss.vector_to_array(self.faiss.sq.trained)
        for cell, ids, codes in self._lists():
            yield from ((f"cells/{cell}/numbers", ids), (f"cells/{cell}/codes", codes))

    def restore(self, arrays: Mapping[str, Array], fitted_to: int) -> None:
        """Raises a ValueError or a KeyError if they do not fit together."""
        self.fitted_to = fitted_to
        if not fitted_to:
            self.faiss.add(self._checked(arrays["vectors"]))
            return
        centres = self._checked(arrays["centres"])
        self.faiss = index = self._cells(len(centres))
        index.quantizer.add(centres)
        if self.distance == "cosine":
            faiss.copy_array_to_vector(arrays["ranges"].reshape(2 * self.width), index.sq.trained)
        numbers = [np.empty(0, np.int64)]
        for cell in range(len(centres)):
            if f"cells/{cell}/numbers" in arrays:
                ids = np.ascontiguousarray(arrays[f"cells/{cell}/numbers"].ravel(), np.int64)
                codes = np.ascontiguousarray(arrays[f"cells/{cell}/codes"], np.uint8)
                codes = codes.reshape(len(ids), index.code_size)
                index.invlists.add_entries(cell, len(ids), swig_ptr(ids), swig_ptr(codes))
                numbers.append(ids)
        ordered = np.sort(np.concatenate(numbers))
        if not np.array_equal(ordered, np.arange(len(ordered))):
            raise ValueError("the cells do not hold each item once")
        index.ntotal, index.is_trained = len(ordered), True

    def _checked(self, rows: Array) -> Array:
        columns, kind = (self.width // 8, np.uint8) if self.binary else (self.width, np.float32)
        if rows.shape[1:] != (columns,) or rows.dtype != kind:
            raise ValueError(f"vectors of {rows.dtype} and shape {rows.shape} do not fit the model")
        return rows

    # faiss

    def _flat(self) -> Any:
        if self.binary:
            return faiss.IndexBinaryFlat(self.width)
        return faiss.IndexFlat(self.width, METRICS[self.distance])

    def _cells(self, count: int) -> Any:
        index: Any
        if self.binary:
            index = faiss.IndexBinaryIVF(self._flat(), self.width, count)
        elif self.distance == "l1":
            index = faiss.IndexIVFFlat(self._flat(), self.width, count, METRICS["l1"])
        else:
            byte, metric = faiss.ScalarQuantizer.QT_8bit, METRICS["cosine"]
            index = faiss.IndexIVFScalarQuantizer(self._flat(), self.width, count, byte, metric)
            index.sq.rangestat_arg = RANGE_MARGIN
        index.nprobe, index.cp.niter, index.cp.min_points_per_centroid = PROBES, ROUNDS, 1
        return index

    def _lists(self) -> Iterator[tuple[int, Indices, NDArray[np.uint8]]]:
        """Each cell that is not empty, with views of its numbers and its codes."""
        for cell in range(self.faiss.nlist if self.fitted_to else 0):
            lists = self.faiss.invlists
            if size := lists.list_size(cell):
                codes = rev_swig_ptr(lists.get_codes(cell), size * lists.code_size)
                yield cell, rev_swig_ptr(lists.get_ids(cell), size), codes

    def _vectors(self) -> Iterator[Floats]:
        for start in range(0, len(self), EXACT_UP_TO):
            count = min(EXACT_UP_TO, len(self) - start)
            yield self._decoded(self.faiss.reconstruct_n(start, count))

    def _coded(self, vectors: Floats) -> Array:
        return np.packbits(vectors > 0, axis=-1) if self.binary else vectors

    def _decoded(self, coded: Array) -> Floats:
        return np.unpackbits(coded, axis=-1) * np.float32(2) - 1 if self.binary else coded
