"""The policy that keeps or drops each piece."""

from typing import Annotated, Any

import numpy as np
import torch
from msgspec import Meta
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.distributions import Bernoulli
from torch.nn.functional import pad

from sketchzoo import StrokeSeq
from sketchzoo.nn import dense
from sketchzoo.sketch.cutting import keep_best
from sketchzoo.sketch.ragged import Floats, Indices
from sketchzoo.tasks import NO_GOAL, Config
from sketchzoo.tasks.abstraction import recognizer
from sketchzoo_abstraction.agent import Agent, AgentSettings, Tries

STEEPEST = 6.0
BISECTIONS = 24
TEMPERATURE = 3.0


class KeepingSettings(AgentSettings, frozen=True):
    adviser: str | None = None
    draws: Annotated[int, Meta(ge=1, le=256)] = 32
    """A registered recogniser, which picks the best of so many of the policy's choices."""


class KeepOrDrop(Agent):
    settings: KeepingSettings

    def __init__(self, config: Config) -> None:
        super().__init__(config)
        width = self.settings.width
        self.window = dense(4 * width + 1, width)
        self.decide = nn.Linear(width, 1)

    def forward(self, points: Tensor, starts: Tensor, keep: Tensor, goal: Tensor) -> Tensor:
        return self.logits(points, starts, keep).sigmoid()

    def logits(self, points: Tensor, starts: Tensor, keep: Tensor) -> Tensor:
        """Of keeping each piece, from it, its two neighbours and the whole sketch."""
        h = self.read(points, starts)
        around, whole = pad(h, (0, 0, 1, 1)), h.mean(1, keepdim=True).expand_as(h)
        budget = (4 * keep - 2).to(h)[:, None, None].expand(-1, h.shape[1], 1)
        seen = self.window(torch.cat([around[:, :-2], h, around[:, 2:], whole, budget], dim=2))
        scores = self.decide(seen)[..., 0].float()
        scores = STEEPEST * ((scores - scores.mean(1, keepdim=True)) / STEEPEST).tanh()
        return scores + _level(scores.detach(), self.ink(points, starts), keep.clamp(0.05, 0.95))

    def explore(
        self, tries: int, points: Tensor, starts: Tensor, keep: Tensor, goal: Tensor
    ) -> Tries:
        policy = Bernoulli(logits=self.logits(points, starts, keep))
        kept = policy.sample((tries,))
        # Every try spends the same ink: chance settles which pieces make up the difference.
        worth = kept + torch.rand_like(kept) / 2
        return Tries(worth, policy.log_prob(kept).sum(2), policy.entropy().mean())

    def choose(self, strokes: StrokeSeq, keep: Any, goals: Indices) -> Floats:
        """The draw for which the adviser's answer agrees best with that for the whole sketch.

        The first is the policy's likeliest. The noise is fixed, so the result is too.
        """
        chances = self.worth(strokes, keep, goals)
        if self.settings.adviser is None:
            return chances
        adviser, piece = recognizer(self.settings.adviser), self.pieces(strokes)
        adviser.precision = self.precision

        def seen(sketches: StrokeSeq) -> Tensor:
            return torch.from_numpy(adviser.answer(sketches)).softmax(dim=1)

        noise = np.random.default_rng(0).logistic(size=(piece.max() + 1, self.settings.draws))
        noise[:, 0] = 0
        logits, whole = torch.from_numpy(chances).logit(1e-6).numpy(), seen(strokes)
        kept = (keep_best(strokes, logits + TEMPERATURE * each[piece], keep) for each in noise.T)
        best = torch.stack([(seen(each) * whole).sum(dim=1) for each in kept]).argmax(dim=0).numpy()
        return logits + TEMPERATURE * noise[piece, best[strokes.sketch_of_point]]

    def ways(self, strokes: StrokeSeq, keep: float, goals: Indices) -> dict[str, NDArray[Any]]:
        alone = self.worth(strokes, keep, np.full_like(goals, NO_GOAL))
        return super().ways(strokes, keep, goals) | {", the policy alone": alone}


def _level(scores: Tensor, ink: Tensor, keep: Tensor) -> Tensor:
    """The bias at which the ink that is kept is `keep` on average."""
    bias = torch.zeros_like(scores[:, :1])
    for step in range(BISECTIONS):
        kept = ((scores + bias).sigmoid() * ink).sum(1, keepdim=True)
        bias += (keep[:, None] - kept).sign() * STEEPEST / 2**step
    return bias
