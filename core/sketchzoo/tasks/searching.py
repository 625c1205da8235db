"""Measuring a model by searching a dataset's gallery with its sketches."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sketchzoo.datasets import Dataset, Gallery
from sketchzoo.hub.model import Observations
from sketchzoo.sketch.ragged import Floats
from sketchzoo.tasks.ranks import Ranks

Distances = Callable[[Floats], Floats]
"""From the vectors of some queries to their distances from a gallery, [queries, items]."""
DISTANCES_AT_A_TIME = 1 << 22
DEPTH, FIRST_PAGE = 200, 32


def cosine_from(gallery: Floats) -> Distances:
    return lambda queries: -queries @ gallery.T


def l1_from(gallery: Floats) -> Distances:
    import faiss

    return lambda queries: faiss.pairwise_distances(queries, gallery, faiss.METRIC_L1)


def hamming_from(gallery: Floats, bits: int) -> Distances:
    """Of the signs of the first values, up to a constant and a factor."""

    def signs(vectors: Floats) -> Floats:
        return np.where(vectors[:, :bits] > 0, np.float32(1), np.float32(-1))

    cosine = cosine_from(signs(gallery))
    return lambda queries: cosine(signs(queries))


class Search:
    """A gallery, with the ways of measuring a query's distance from it, by the metrics' endings."""

    def __init__(self, data: Dataset, gallery: Gallery, ways: Mapping[str, Distances]) -> None:
        self.gallery, self.ways, self.own = gallery, ways, gallery.items is data
        number = {name: place for place, name in enumerate(data.classes)}
        self.classes = np.array([number.get(label, -1) for label in gallery.labels], np.int32)

    def observe(self, examples: Dataset, queries: Floats) -> Observations:
        size = max(DISTANCES_AT_A_TIME // len(self.classes), 1)
        pairs = self.gallery.pairs(examples)
        spans = [slice(start, start + size) for start in range(0, len(examples), size)]
        parts = [dict(self._metrics(examples[at], queries[at], pairs[at])) for at in spans]
        return {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}

    def _metrics(
        self, examples: Dataset, queries: Floats, pairs: NDArray[Any]
    ) -> Iterator[tuple[str, NDArray[Any]]]:
        kin = examples.targets[:, None].astype(np.int32) == self.classes
        for ending, measure in self.ways.items():
            distances = measure(queries)
            if self.own:
                itself = np.arange(len(examples)), examples.extras["example"]
                distances[itself], kin[itself] = np.inf, False
            if self.gallery.fine:
                distances[~kin] = np.inf
            else:
                ranks = Ranks.of(distances, kin)
                yield f"mAP{ending}", ranks.average_precision()
                if self.gallery.kind == "shape":
                    yield from _of_shapes(ranks)
                elif not ending:
                    yield f"mAP@{DEPTH}", ranks.average_precision(DEPTH)
                    yield "P@5", ranks.precision(5)
            if self.gallery.kind != "sketch" and (self.gallery.fine or not ending):
                ranks = Ranks.of(distances, pairs[:, None] == np.arange(len(self.classes)))
                yield from self._of_pairs(examples, ranks, ending)

    def _of_pairs(
        self, examples: Dataset, ranks: Ranks, ending: str
    ) -> Iterator[tuple[str, NDArray[Any]]]:
        found = {f"acc@{k}{ending}": ranks.accuracy(k) for k in (1, 10)}
        yield from found.items()
        if not self.gallery.fine:
            return
        yield f"mean rank{ending} (places)", ranks.first()
        for number, label in enumerate(examples.classes if len(examples.classes) > 1 else ()):
            for name, values in found.items():
                yield f"{name}, {label}", np.where(examples.targets == number, values, np.nan)


def _of_shapes(ranks: Ranks) -> Iterator[tuple[str, NDArray[Any]]]:
    """Those of the Princeton Shape Benchmark (Shilane et al., 2004)."""
    yield "NN", ranks.precision(1)
    yield "FT", ranks.recall(ranks.relevant)
    yield "ST", ranks.recall(2 * ranks.relevant)
    yield "E", 2 * FIRST_PAGE * ranks.precision(FIRST_PAGE) / (FIRST_PAGE + ranks.relevant)
    yield "DCG", ranks.gain()
