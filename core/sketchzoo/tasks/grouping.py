"""Grouping: which strokes belong together, whatever the sketch shows?"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numba
import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from sketchzoo.errors import InputError
from sketchzoo.hub.model import Observations
from sketchzoo.sketch import StrokeSeq, ragged
from sketchzoo.sketch.ragged import Floats, Indices, Mask
from sketchzoo.tasks.marking import Marked, Pointwise, ink_weights, require_parts
from sketchzoo.tasks.prediction import PRINTED_ROWS

if TYPE_CHECKING:
    from sketchzoo.datasets import Dataset

METRICS = ("Rand index", "covering", "variation of information (bits)")


@dataclass(frozen=True, eq=False, repr=False)
class Grouping(Marked):
    """`strokes.part` is each point's group, numbered from 0 in the order of drawing."""

    @property
    def groups(self) -> list[list[int]]:
        """For each sketch, the group of each stroke."""
        assert self.strokes.part is not None
        numbers = self.strokes.part[self.strokes.stroke_offsets[:-1]]
        return [each.tolist() for each in np.split(numbers, self.strokes.sketch_offsets[1:-1])]

    def __repr__(self) -> str:
        more = [f"... and {len(self) - PRINTED_ROWS} more"] * (len(self) > PRINTED_ROWS)
        lines = [f"{self.place(row)}   {own}" for row, own in enumerate(self[:PRINTED_ROWS].groups)]
        return "\n".join(lines + more)

    def picture_options(self) -> dict[str, Any]:
        return {"color": "part"}


class Grouper(Pointwise):
    """`forward` gives [sketches, pieces, pieces]: the logit that two pieces are in one group.

    Its `labels` are the classes that it was trained on. It works on any other too.
    """

    def group(self, source: Any, threshold: float = 0.5) -> Grouping:
        """Join strokes until no two groups have a mean chance over `threshold` of being one."""
        if not isinstance(threshold, int | float | np.number) or not 0 <= threshold <= 1:
            raise InputError(f"got threshold={threshold!r}; expected a number from 0 to 1")
        return Grouping.concat(list(self._grouped(source, float(threshold))))

    def _grouped(self, source: Any, threshold: float) -> Iterator[Grouping]:
        def network(**inputs: Tensor) -> Tensor:
            starts = inputs["starts"][:, :: self.preprocessing.run].cpu().numpy()
            chances = self(**inputs).float().sigmoid().cpu().numpy()
            return torch.from_numpy(_merge(chances, np.ascontiguousarray(starts), threshold))

        for given in self.given(source):
            view = self.preprocessing(given.strokes)
            groups = self.at_points(view, network)[self.preprocessing.locate(given.strokes, view)]
            yield Grouping.of(given, strokes=given.strokes.replace(part=groups))

    def answer(self, source: Any) -> NDArray[np.float32]:
        view = self.view(source)
        return self.quarters(view, self.at_points(view, lambda **inputs: self(**inputs).mean(2)))

    def observe(self, examples: Dataset) -> Observations:
        """Each metric weighs points by their ink. Seen and unseen classes are kept apart."""
        sketches = require_parts(examples.sketches, examples.origin.name)
        assert sketches.part is not None
        usable = np.maximum.reduceat(sketches.part, sketches.point_offsets[:-1]) >= 0
        sketches, seen = sketches[usable], self.label_indices(examples)[usable] >= 0
        apart = ragged.positions(sketches.sketch_offsets)[sketches.stroke_of_point]
        guesses = {"": self.group(sketches).strokes.part, ", a group a stroke": apart}
        tables = {way: _agreements(sketches, guess) for way, guess in guesses.items()}
        return {
            f"{metric}, {kind} classes{way}": np.where(chosen, table[:, column], np.nan)
            for way, table in tables.items()
            for kind, chosen in (("seen", seen), ("unseen", ~seen))
            for column, metric in enumerate(METRICS)
        }


def _agreements(sketches: StrokeSeq, guess: Any) -> NDArray[np.float64]:
    assert sketches.part is not None
    weights = ink_weights(sketches) * (sketches.part >= 0)
    columns = (
        np.split(each, sketches.point_offsets[1:-1]) for each in (sketches.part, guess, weights)
    )
    return np.array([*map(agreement, *columns, strict=True)])


def agreement(truth: Indices, guess: Indices, weights: NDArray[Any]) -> tuple[float, float, float]:
    """The `METRICS` of one sketch (Arbeláez et al., 2011). No group's number matters."""
    rows, columns = (np.unique(each, return_inverse=True)[1] for each in (truth, guess))
    both = np.zeros((rows.max() + 1, columns.max() + 1))
    np.add.at(both, (rows, columns), weights / weights.sum())
    true, guessed = both.sum(1), both.sum(0)
    rand = 1 + 2 * np.square(both).sum() - true @ true - guessed @ guessed
    overlap = both / (true[:, None] + guessed - both).clip(1e-12)
    return rand, true @ overlap.max(1), 2 * _entropy(both) - _entropy(true) - _entropy(guessed)


def _entropy(shares: NDArray[np.float64]) -> float:
    return float(-(shares[shares > 0] * np.log2(shares[shares > 0])).sum())


@numba.njit(cache=True, nogil=True)
def _merge(chances: Floats, starts: Mask, threshold: float) -> Indices:
    """[sketches, pieces]: average-linkage clustering that begins with whole strokes."""
    groups = np.empty(starts.shape, np.int64)
    for sketch in range(len(starts)):
        group = np.cumsum(starts[sketch].astype(np.int64)) - 1
        count = group[-1] + 1
        totals, sizes = np.zeros((count, count)), np.zeros(count)
        for i in range(len(group)):
            sizes[group[i]] += 1
            for j in range(len(group)):
                totals[group[i], group[j]] += chances[sketch, i, j]
        while True:
            best, keeper, joiner = threshold, -1, -1
            for a in range(count):
                for b in range(a + 1, count):
                    if sizes[a] and sizes[b] and totals[a, b] > best * sizes[a] * sizes[b]:
                        best, keeper, joiner = totals[a, b] / (sizes[a] * sizes[b]), a, b
            if keeper < 0:
                break
            for other in range(count):
                totals[keeper, other] += totals[joiner, other]
                totals[other, keeper] = totals[keeper, other]
            sizes[keeper], sizes[joiner] = sizes[keeper] + sizes[joiner], 0
            for i in range(len(group)):
                group[i] = keeper if group[i] == joiner else group[i]
        numbers = np.cumsum((sizes > 0).astype(np.int64)) - 1
        for i in range(len(group)):
            groups[sketch, i] = numbers[group[i]]
    return groups
