"""The policy that keeps or drops each piece."""

import torch
from torch import Tensor, nn
from torch.distributions import Bernoulli
from torch.nn.functional import pad

from sketchzoo import StrokeSeq
from sketchzoo.nn import dense
from sketchzoo.sketch.ragged import Floats, Indices
from sketchzoo.tasks import Config
from sketchzoo_abstraction.agent import Agent, Tries

STEEPEST = 6.0
BISECTIONS = 24


class KeepOrDrop(Agent):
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

    def odds(self, strokes: StrokeSeq, worth: Floats) -> tuple[Floats, Indices]:
        return torch.from_numpy(worth).logit(1e-6).numpy(), self.pieces(strokes)

    def explore(
        self, tries: int, points: Tensor, starts: Tensor, keep: Tensor, goal: Tensor
    ) -> Tries:
        policy = Bernoulli(logits=self.logits(points, starts, keep))
        kept = policy.sample((tries,))
        # Every try spends the same ink: chance settles which pieces make up the difference.
        worth = kept + torch.rand_like(kept) / 2
        return Tries(worth, policy.log_prob(kept).sum(2), policy.entropy().mean())


def _level(scores: Tensor, ink: Tensor, keep: Tensor) -> Tensor:
    """The bias at which the ink that is kept is `keep` on average."""
    bias = torch.zeros_like(scores[:, :1])
    for step in range(BISECTIONS):
        kept = ((scores + bias).sigmoid() * ink).sum(1, keepdim=True)
        bias += (keep[:, None] - kept).sign() * STEEPEST / 2**step
    return bias
