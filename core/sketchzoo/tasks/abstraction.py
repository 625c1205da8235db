"""Abstraction: which of a sketch's ink matters most?"""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from sketchzoo.errors import InputError, ModelError, UnknownNameError
from sketchzoo.hub.config import Settings
from sketchzoo.hub.model import Observations
from sketchzoo.sketch import StrokeSeq, traced
from sketchzoo.sketch.cutting import keep_best
from sketchzoo.sketch.ordering import by_rank
from sketchzoo.sketch.palette import ramp
from sketchzoo.sketch.ragged import Floats, Indices
from sketchzoo.tasks.judging import judge_named
from sketchzoo.tasks.marking import Marked, Pointwise

if TYPE_CHECKING:
    from sketchzoo.datasets import Dataset

NO_GOAL = -1


@dataclass(frozen=True, eq=False, repr=False)
class Saliency(Marked):
    """It is drawn as a heat map, from blue for the least salient stroke to red for the most."""

    values: list[Floats]
    """For each sketch, how much each stroke matters, from 0 to 1."""

    def __repr__(self) -> str:
        return f"Saliency(sketches={len(self)}, strokes={self.strokes.count('stroke')})"

    def drawable(self) -> StrokeSeq:
        return self.strokes.replace(color=ramp(np.concatenate(self.values)))


class AbstractionSettings(Settings, frozen=True):
    judge: str | None = None
    """The registered recogniser by which `eval` tells whether a sketch can still be recognised."""


class Abstractor(Pointwise):
    """`forward` also takes the share of the ink to `keep` and a `goal`, an index into `labels` or
    -1, for each sketch. It gives [sketches, pieces]: each piece's worth, from 0 to 1."""

    settings: AbstractionSettings
    validated_on = 256
    picks: ClassVar[bool] = False
    """Whether it picks whole strokes in turn, towards a goal."""

    def abstract(self, source: Any, keep: float = 0.5, goal: str | None = None) -> StrokeSeq:
        """The sketches with about this share of their ink, on their own points.

        A model that picks strokes puts them in the order of its picks.
        """
        parts = []
        for given in self.given(source):
            strokes = given.strokes
            worth = self.choose(strokes, keep, self._goals(goal, len(given)))
            if self.picks:
                strokes, worth = _best_first(strokes, worth)
            parts.append(keep_best(strokes, worth, keep))
        return StrokeSeq.concat(parts)

    def reorder(self, source: Any, keep: float = 0.5, goal: str | None = None) -> StrokeSeq:
        """All the strokes, in the best order for a viewer who waits for this share of the ink."""
        return StrokeSeq.concat(
            [
                _best_first(g.strokes, self.choose(g.strokes, keep, self._goals(goal, len(g))))[0]
                for g in self.given(source)
            ]
        )

    def saliency(self, source: Any, keep: float = 0.5, goal: str | None = None) -> Saliency:
        """How much each stroke matters when this share of the ink can stay."""
        parts = []
        for given in self.given(source):
            strokes = given.strokes
            means = _stroke_means(strokes, self.worth(strokes, keep, self._goals(goal, len(given))))
            parts.append(Saliency.of(given, values=np.split(means, strokes.sketch_offsets[1:-1])))
        return Saliency.concat(parts)

    def worth(self, strokes: StrokeSeq, keep: Any, goals: Indices) -> Floats:
        """[points]: the worth of the segment that starts at each point."""
        shares = np.asarray(keep)
        if shares.dtype.kind not in "iuf" or not ((shares > 0) & (shares <= 1)).all():
            raise InputError(f"got keep={keep!r}; expected a share of the ink, over 0 and up to 1")
        if shares.shape not in ((), (len(strokes),)):
            raise InputError(f"got {shares.size} shares to keep; expected one")
        view = self.preprocessing(strokes)
        budgets = np.full(len(view), shares, np.float32)
        return self.at_points(view, keep=budgets, goal=goals)[self._middles(strokes, view)]

    def choose(self, strokes: StrokeSeq, keep: Any, goals: Indices) -> Floats:
        """What `abstract` and `reorder` go by. It is `worth`, unless the model looks further."""
        return self.worth(strokes, keep, goals)

    def pieces(self, strokes: StrokeSeq) -> Indices:
        """[points]: the piece that has the segment from each, numbered within its sketch."""
        view = self.preprocessing(strokes)
        first = view.point_offsets[strokes.sketch_of_point]
        return (self._middles(strokes, view) - first) // self.preprocessing.run

    def _middles(self, strokes: StrokeSeq, view: StrokeSeq) -> Indices:
        at = self.preprocessing.locate(strokes, view)
        return np.where(strokes.stroke_ends, at, (at + np.roll(at, -1)) // 2)

    def _goals(self, goal: str | None, count: int) -> Indices:
        if goal is None:
            return np.full(count, NO_GOAL)
        if not self.picks:
            raise InputError(
                f"{self.config.name} takes no goal; see `sketchzoo list --task abstraction`"
            )
        if (index := self.find_labels([str(goal)])[0]) < 0:
            raise UnknownNameError("goal", str(goal), self.labels)
        return np.full(count, index)

    def answer(self, source: Any) -> NDArray[np.float32]:
        view = self.view(source)
        half, goals = np.full(len(view), 0.5, np.float32), self._goals(None, len(view))
        return self.quarters(view, self.at_points(view, keep=half, goal=goals))

    def observe(self, examples: Dataset) -> Observations:
        """Whether the judge is right on what the model keeps, and on other choices of ink."""
        if self.settings.judge is None:
            raise ModelError(f"{self.config.name} names no judge in its settings")
        judge = judge_named(self.settings.judge)
        examples = examples[judge.label_indices(examples) >= 0]
        if not len(examples):
            return {}
        strokes, truth = traced(examples.sketches), judge.label_indices(examples)
        return {
            f"top-1 at {keep:.0%} of the ink{way}": (
                judge.answer(keep_best(strokes, worth, keep)).argmax(1) == truth
            )
            for keep in ((0.5, 0.25) if self.picks else (0.5,))
            for way, worth in self.ways(strokes, keep, self.label_indices(examples)).items()
        }

    def ways(self, strokes: StrokeSeq, keep: float, goals: Indices) -> dict[str, NDArray[Any]]:
        """The worths that `eval` compares, by the endings of their metrics."""
        ways = {"": self.choose(strokes, keep, self._goals(None, len(strokes)))}
        if self.picks:
            human = np.zeros(len(strokes.points))
            return ways | {
                ", told the class": self.choose(strokes, keep, goals),
                ", as drawn": human,
            }
        rng, piece = np.random.default_rng(0), self.pieces(strokes)
        return ways | {
            ", random pieces": rng.random((len(strokes), piece.max() + 1))[
                strokes.sketch_of_point, piece
            ],
            ", random strokes": rng.random(strokes.count("stroke"))[strokes.stroke_of_point],
        }


def _stroke_means(strokes: StrokeSeq, worth: Floats) -> Floats:
    ink = np.roll(strokes.normalize().segment_lengths(), -1) + 1e-9
    total, weight = np.add.reduceat([worth * ink, ink], strokes.stroke_offsets[:-1], 1)
    return (total / weight).astype(np.float32)


def _best_first(strokes: StrokeSeq, worth: Floats) -> tuple[StrokeSeq, Floats]:
    ordered, points = by_rank(strokes.replace(time=None), -_stroke_means(strokes, worth))
    return ordered, worth[points]
