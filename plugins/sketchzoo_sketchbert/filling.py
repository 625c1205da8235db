"""Gap filling: where is ink missing between one stroke and the next, and how did it run?"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from torch import Tensor

from sketchzoo import InputError, StrokeSeq
from sketchzoo.datasets import Dataset
from sketchzoo.hub.model import Measure
from sketchzoo.sketch import StepInput, traced
from sketchzoo.sketch.ragged import Floats, Indices
from sketchzoo.sketch.steps import SPAN
from sketchzoo.tasks import Model, Observations
from sketchzoo_sketchbert.gaps import POINTS, Lines, bridged, broken, sides, straight

THRESHOLD = 0.5
PAGE = 255
"""The errors are in pixels of a sketch with this side."""


class GapFiller(Model):
    preprocessing: StepInput

    def bridges(self, rows: Tensor, actions: Tensor, lifts: Tensor) -> tuple[Tensor, Tensor]:
        """For each of the `lifts`, an index among all the rows, the logit that ink is missing after
        it, and how far that lay from the straight line: [lifts, POINTS - 2, 2], in rows' units."""
        raise NotImplementedError

    def fill(
        self, source: Any, threshold: float = THRESHOLD, *, after: int | Sequence[int] | None = None
    ) -> StrokeSeq:
        """Each sketch as it is, with a new stroke in each gap that is likelier than `threshold`.

        For one sketch, `after` names instead the strokes that a gap follows, counting from 0.
        """
        if not (isinstance(threshold, int | float | np.number) and 0 <= threshold <= 1):
            raise InputError(f"got threshold={threshold!r}; expected a number from 0 to 1")
        if not len(strokes := traced(source)):
            raise InputError("got no sketches; expected at least one")
        named = None if after is None else _numbered(after, strokes)
        chances, bends = self._guesses(strokes)
        gaps = np.flatnonzero(chances > threshold) if named is None else named
        return bridged(strokes, gaps, straight(strokes, gaps) + bends[gaps])

    def lifted(self, strokes: StrokeSeq) -> tuple[dict[str, NDArray[Any]], Indices]:
        """The arguments of `bridges`, and the stroke that each lift ends.

        A lift is left out if a stroke beside it is too small to be among the points that are read.
        """
        view = self.preprocessing(strokes.replace(part=strokes.stroke_of_point))
        assert view.part is not None
        rows, actions = self.preprocessing.steps(view)
        last, owner = view.stroke_offsets[1:] - 1, view.sketch_of_stroke
        seen = np.flatnonzero((np.diff(view.part[last]) == 1) & (np.diff(owner) == 0))
        lifts = (owner * actions.shape[1] + last - view.point_offsets[owner])[seen]
        return {"rows": rows, "actions": actions, "lifts": lifts}, view.part[last[seen]].astype(int)

    def _guesses(self, strokes: StrokeSeq) -> tuple[Floats, Lines]:
        """After each stroke, the chance of a gap, and its ink less the straight line."""
        count = strokes.count("stroke")
        chances, bends = np.zeros(count, np.float32), np.zeros((count, POINTS, 2))
        for start in range(0, len(strokes), self.batch_size):
            arrays, after = self.lifted(some := strokes[start : start + self.batch_size])
            with self.answering(len(some)):
                logits, bent = self.bridges(**self.on_device(arrays))
            after += strokes.sketch_offsets[start]
            chances[after], bends[after, 1:-1] = logits.sigmoid().cpu().numpy(), bent.cpu().numpy()
        return chances, bends * (sides(strokes) / SPAN)[strokes.sketch_of_stroke, None, None]

    def measure_for(self, task: str, data: Dataset) -> Measure:
        if task != "gap-filling":
            return super().measure_for(task, data)
        return Measure(self._observe_gaps, _score_gaps)

    def _observe_gaps(self, examples: Dataset) -> Observations:
        """Sums over the seeded gaps of each sketch."""
        whole = traced(examples.sketches).normalize(PAGE)
        cut, gaps, missing = broken(whole, np.random.default_rng(examples.extras["example"]))
        chances, bends = self._guesses(cut)
        owner, wanted = cut.sketch_of_stroke, missing - straight(cut, gaps)
        of_gaps = {
            "gaps": None,
            "error": np.linalg.norm(wanted - bends[gaps], axis=2)[:, 1:-1].mean(axis=1),
            "straight": np.linalg.norm(wanted, axis=2)[:, 1:-1].mean(axis=1),
            "found": chances[gaps] > THRESHOLD,
        }
        likeliest = np.maximum.reduceat(self._guesses(whole)[0], whole.sketch_offsets[:-1])
        return {name: np.bincount(owner[gaps], x, len(cut)) for name, x in of_gaps.items()} | {
            "filled": np.bincount(owner, chances > THRESHOLD),
            "alone": likeliest <= THRESHOLD,
        }


def _score_gaps(observations: Observations) -> dict[str, float]:
    total = {name: float(each.sum()) for name, each in observations.items()}
    if not total["gaps"]:
        return {}
    return {
        "error in gaps (px)": total["error"] / total["gaps"],
        "error of straight lines (px)": total["straight"] / total["gaps"],
        "gaps found": total["found"] / total["gaps"],
        "fills that are gaps": total["found"] / max(total["filled"], 1),
        "whole sketches left alone": float(observations["alone"].mean()),
    }


def _numbered(after: Any, strokes: StrokeSeq) -> Indices:
    if len(strokes) > 1:
        raise InputError(f"got after= and {len(strokes)} sketches; expected one sketch")
    numbers = [*after] if isinstance(after, list | tuple | range | np.ndarray) else [after]
    last = strokes.count("stroke") - 1
    if odd := [x for x in numbers if not (isinstance(x, int | np.integer) and 0 <= x < last)]:
        expected = f"numbers from 0 to {last - 1}" if last else "a sketch of two or more strokes"
        raise InputError(f"got {odd[0]!r} in after=; expected {expected}")
    return np.unique(np.array(numbers, np.int64))
