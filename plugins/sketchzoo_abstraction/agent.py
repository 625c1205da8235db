"""What both agents have: a reading of the pieces, and a way to try their luck."""

from typing import Annotated, Any, NamedTuple

import numpy as np
from msgspec import Meta
from numpy.typing import NDArray
from torch import Tensor, nn

from sketchzoo import StrokeSeq
from sketchzoo.nn import PieceEmbedding
from sketchzoo.sketch.cutting import keep_best
from sketchzoo.sketch.ragged import Floats, Indices
from sketchzoo.tasks import NO_GOAL, AbstractionSettings, Abstractor, Config, Width
from sketchzoo_duet.held import Holder, Recognition

TEMPERATURE = 3.0


class AgentSettings(AbstractionSettings, frozen=True):
    width: Width = 128
    recognition: Recognition | None = None
    draws: Annotated[int, Meta(ge=1, le=256)] = 32
    """The adviser, a Duet, picks the best of so many of the policy's choices."""


class Tries(NamedTuple):
    worth: Tensor
    """[tries, sketches, pieces]: the ink is spent on the highest."""
    likelihood: Tensor
    """[tries, sketches]: the log of each try's probability."""
    entropy: Tensor


class Agent(Abstractor, Holder):
    settings: AgentSettings
    batch_size = 256

    def __init__(self, config: Config) -> None:
        super().__init__(config)
        width = self.settings.width
        self.embed = PieceEmbedding(self.preprocessing.run, width)
        self.gru = nn.GRU(width, width // 2, batch_first=True, bidirectional=True)
        self.norm = nn.LayerNorm(width)
        self.recognizer = held.built(config) if (held := self.settings.recognition) else None

    def read(self, points: Tensor, starts: Tensor) -> Tensor:
        """[sketches, pieces, width]"""
        pieces = self.embed(points, starts)
        return self.norm(pieces + self.gru(pieces)[0])

    def ink(self, points: Tensor, starts: Tensor) -> Tensor:
        """[sketches, pieces]: each piece's share of the ink."""
        steps = (points.roll(-1, 1) - points).norm(dim=2) * ~starts.roll(-1, 1)
        lengths = steps.unflatten(1, (-1, self.preprocessing.run)).sum(2) + 1e-6
        return lengths / lengths.sum(1, keepdim=True)

    def explore(
        self, tries: int, points: Tensor, starts: Tensor, keep: Tensor, goal: Tensor
    ) -> Tries:
        """Choices drawn from the policy."""
        raise NotImplementedError

    def odds(self, strokes: StrokeSeq, worth: Floats) -> tuple[Floats, Indices]:
        """[points]: the worth as log-odds, and a number for what is kept or dropped together."""
        raise NotImplementedError

    def choose(self, strokes: StrokeSeq, keep: Any, goals: Indices) -> Floats:
        """The draw in which the adviser best sees the goal, or else what it sees in the whole.

        The first is the policy's likeliest. The noise is fixed, so the result is too.
        """
        worth = self.worth(strokes, keep, goals)
        if (adviser := self.recognizer) is None:
            return worth
        odds, unit = self.odds(strokes, worth)
        wanted, named = self.recognized(strokes), adviser.find_labels(self.labels)[goals]
        told = (goals != NO_GOAL) & (named >= 0)
        wanted[told] = named[told, None] == np.arange(wanted.shape[1])
        noise = np.random.default_rng(0).logistic(size=(unit.max() + 1, self.settings.draws))
        noise[:, 0] = 0
        kept = (keep_best(strokes, odds + TEMPERATURE * each[unit], keep) for each in noise.T)
        best = np.argmax([(self.recognized(each) * wanted).sum(axis=1) for each in kept], axis=0)
        return np.add(odds, TEMPERATURE * noise[unit, best[strokes.sketch_of_point]])

    def ways(self, strokes: StrokeSeq, keep: float, goals: Indices) -> dict[str, NDArray[Any]]:
        alone = self.worth(strokes, keep, np.full_like(goals, NO_GOAL))
        return super().ways(strokes, keep, goals) | {", the policy alone": alone}
