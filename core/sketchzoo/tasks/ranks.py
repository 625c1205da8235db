"""The metrics of retrieval.

Items at the same distance have no order, so each metric is its exact mean over all their orders
(after McSherry and Najork, 2008). Neither the labels nor the gallery's order can then sway it.
"""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import torch
from numpy.typing import NDArray

from sketchzoo.sketch import ragged
from sketchzoo.sketch.ragged import Indices

Values = NDArray[np.float64]


@dataclass(frozen=True)
class Ranks:
    """Where the relevant items stand. Each metric has a value a query, or NaN if it has none."""

    relevant: Indices
    """[queries]: how many each has. The other fields are [queries, the most that any has]."""
    ahead: Indices
    tied: Indices
    """The items that are nearer, and those that are as near, itself included."""
    hits_ahead: Indices
    hits_tied: Indices
    """The relevant ones among those."""

    @classmethod
    def of(cls, distances: NDArray[Any], relevant: NDArray[np.bool_]) -> Self:
        """Both are [queries, gallery]."""
        rows, columns = np.divmod(np.flatnonzero(relevant), relevant.shape[1])
        counts = np.bincount(rows, minlength=len(relevant))
        hits = np.full((len(counts), counts.max(initial=1)), np.nan, distances.dtype)
        hits[rows, ragged.positions(ragged.offsets_of(counts))] = distances[rows, columns]
        hits = np.sort(np.where(np.isnan(hits), np.inf, hits), axis=1)
        return cls(counts, *_among(np.sort(distances, axis=1), hits), *_among(hits, hits))

    def average_precision(self, k: int | None = None) -> Values:
        """The precisions at the relevant items of the first `k`, summed, over min(k, relevant)."""
        places = self._places(k)
        harmonic = np.append(0, np.cumsum(1 / np.arange(1, (self.ahead + places).max() + 1)))
        # At the j-th place of its tie, an item follows (j − 1) × share of the tie's other hits.
        share = (self.hits_tied - 1) / (self.tied - 1).clip(1)
        inverses = harmonic[self.ahead + places] - harmonic[self.ahead]
        precisions = share * places + (self.hits_ahead + 1 - share * (self.ahead + 1)) * inverses
        return self._sum(precisions / self.tied) / self.relevant.clip(1, k)

    def precision(self, k: int) -> Values:
        """The share of the first `k` places that hold a relevant item."""
        return self._sum(self._places(k) / self.tied) / k

    def recall(self, k: int | Indices) -> Values:
        """The share of the relevant items among the first `k`, which may differ by query."""
        return self._sum(self._places(np.reshape(k, (-1, 1))) / self.tied) / self.relevant.clip(1)

    def gain(self) -> Values:
        """The discounted cumulative gain, over its ideal value."""
        places = np.arange(1, (self.ahead + self.tied).max() + 1)
        gained = np.append(0, np.cumsum(1 / np.log2(places.clip(2))))
        each = (gained[self.ahead + self.tied] - gained[self.ahead]) / self.tied
        return self._sum(each) / gained[self.relevant.clip(1)]

    def accuracy(self, k: int) -> Values:
        """Whether a relevant item is among the first `k`."""
        tied, hits, draw = self.tied[:, :1], self.hits_tied[:, :1], np.arange(k)
        misses = (tied - hits - draw).clip(0) / (tied - draw).clip(1)
        return self._defined(1 - misses.prod(axis=1, where=draw < self._places(k)[:, :1]))

    def first(self) -> Values:
        """The rank of the first relevant item, from 1."""
        return self._defined(self.ahead[:, 0] + (self.tied[:, 0] + 1) / (self.hits_tied[:, 0] + 1))

    def _places(self, k: int | Indices | None) -> Indices:
        """How many of each tie's places are among the first `k`."""
        return self.tied if k is None else (k - self.ahead).clip(0, self.tied)

    def _sum(self, values: Values) -> Values:
        real = np.arange(values.shape[1]) < self.relevant[:, None]
        return self._defined(values.sum(axis=1, where=real))

    def _defined(self, values: Values) -> Values:
        return np.where(self.relevant > 0, values, np.nan)


def _among(ordered: NDArray[Any], values: NDArray[Any]) -> tuple[Indices, Indices]:
    """For each value, how many of its row are lower, and how many are equal."""
    rows, sought = torch.from_numpy(ordered), torch.from_numpy(values)
    lower, up_to = (torch.searchsorted(rows, sought, right=side).numpy() for side in (False, True))
    return lower, (up_to - lower).clip(1)
