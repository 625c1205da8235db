"""The game: two players lay ink at the same rate, and the first to be recognised wins."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

import sketchzoo
from sketchzoo import InputError, StrokeSeq
from sketchzoo.sketch import traced
from sketchzoo.sketch.ragged import Floats
from sketchzoo.tasks import Generator, Recognizer, obtain
from sketchzoo_pixelor.early import SURE, Watcher, ink_of

LOOKS_A_SIDE, MOST_INK = 10, 200
"""The judge looks so often while a line crosses the page, and for so many crossings. It also
looks at both when either is finished."""
AT_A_TIME = 16
SMALLEST = 1 / 3
"""The judge sees a drawing once it spans this share of the page, or a tiny one would win."""


@dataclass(frozen=True)
class Result:
    winner: int | None
    """0 or 1, or None if neither was recognised or both were at the same moment."""
    recognised: tuple[float | None, float | None]
    """The ink that each player had laid when the judge first saw the label, if it did."""
    drawings: StrokeSeq
    """Both, as they stood when the game was decided or the ink ran out."""


class Game:
    """Both draw `label` on square pages of `side`, in whose units ink is measured.

    The `judge` chooses among `labels`, by default all of its own. A drawing is recognised when
    the label is likelier than all the others together.
    """

    def __init__(
        self,
        label: str,
        judge: Recognizer | str | None = None,
        *,
        labels: Sequence[str] | None = None,
        side: float = 255,
    ) -> None:
        if not 0 < side < np.inf:
            raise InputError(f"got side={side!r}; expected a length above 0")
        self.label, self.side = label, side
        self.judge = obtain(judge, "recognition") if judge is not None else sketchzoo.load()
        rivals = Watcher(self.judge, self.judge.labels if labels is None else labels).allowed
        [own] = Watcher(self.judge, [label]).allowed
        names = [self.judge.labels[at] for at in (own, *np.setdiff1d(rivals, own))]
        if len(names) < 2:
            raise InputError(f"the judge has only {label!r} to choose; expected another label too")
        self.watcher = Watcher(self.judge, names)

    def drawing(self, player: Generator | Any, seed: int | None = None) -> StrokeSeq:
        """What a player draws. A generator fills the page, and a drawing stays as it is."""
        if isinstance(player, Generator):
            return player.sample(self.label, seed=seed).normalize(self.side)
        if len(strokes := traced(player)) != 1:
            raise InputError(f"got {len(strokes)} sketches as a player; expected one")
        return strokes

    def play(
        self, first: Any, second: Any, *, seed: int | None = None, ink: float = np.inf
    ) -> Result:
        """Each player is a loaded generator, or a drawing in any form that `read` takes.

        Each is scaled to fill its page. With `ink`, a drawing stays as it lies on the page, and the
        game stops when so much has been laid: for a person who is still drawing, give their
        strokes so far, and their length.
        """
        if not ink >= 0:
            raise InputError(f"got ink={ink!r}; expected a length of 0 or more")
        seeds = seed, seed + 1 if isinstance(seed, int | np.integer) else None
        both = StrokeSeq.concat([*map(self.drawing, (first, second), seeds, strict=True)])
        both = both.normalize(self.side) if ink == np.inf else both
        lengths = ink_of(both).clip(1e-9)
        if (end := min(ink, lengths.max())) > MOST_INK * self.side:
            raise InputError(f"got {end:,.0f} of ink on a page of {self.side}; give the true side")
        step = self.side / LOOKS_A_SIDE
        looks = np.union1d(np.arange(step, end, step), lengths[lengths <= end])
        one, two = (self._recognised(*each, looks) for each in zip(both, lengths, strict=True))
        decided = min(one, two, end)
        return Result(
            winner=None if one == two else int(two < one),
            recognised=(one if one < np.inf else None, two if two < np.inf else None),
            drawings=both.unfinished((decided / lengths).clip(max=1)),
        )

    def _recognised(self, drawing: StrokeSeq, length: float, looks: Floats) -> float:
        """The first look that shows the label."""
        looks = looks[looks <= length]
        for start in range(0, len(looks), AT_A_TIME):
            some = looks[start : start + AT_A_TIME]
            first = np.zeros(len(some), np.int64)  # the one drawing, and the label among the names
            low, high = (begun := drawing[first].unfinished(some / length)).bounds()
            large = (high - low).max(axis=1) >= SMALLEST * self.side
            if (seen := large & (self.watcher.chance(begun, first) > SURE)).any():
                return float(some[seen.argmax()])
        return np.inf
