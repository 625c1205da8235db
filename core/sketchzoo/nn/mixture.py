"""SketchRNN's account of the pen's next move (Ha and Eck, 2018)."""

import math

import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from sketchzoo.sketch.steps import JUMP, PADDING, STOP

LEAST_LOG_DEVIATION = -4.0


class Mixture:
    """Two-dimensional Gaussians, from a layer's outputs, [..., 6 × components]."""

    def __init__(self, outputs: Tensor) -> None:
        weight, self.mean, spread, lean = outputs.unflatten(-1, (6, -1)).split([1, 2, 2, 1], -2)
        self.logits, self.spread = weight[..., 0, :], spread.clamp(min=LEAST_LOG_DEVIATION)
        self.rho = 0.99 * lean[..., 0, :].tanh()

    def surprise(self, move: Tensor) -> Tensor:
        """The negative log-likelihood of each `move`, [..., 2]."""
        x, y = ((move[..., None] - self.mean) / self.spread.exp()).unbind(-2)
        slack = 1 - self.rho.square()
        distance = (x * x + y * y - 2 * self.rho * x * y) / slack
        density = -(distance + slack.log()) / 2 - self.spread.sum(-2)
        return math.log(2 * math.pi) - (self.logits.log_softmax(-1) + density).logsumexp(-1)

    def expected(self) -> Tensor:
        """[..., 2]: the mean move. Its gradient reaches the components' means alone."""
        return (self.logits.detach().softmax(-1)[..., None, :] * self.mean).sum(-1)

    def sample(self, temperature: float, rng: torch.Generator) -> Tensor:
        """[sketches, 2]. The temperature sharpens the weights and scales the variances."""
        chosen = picked(self.logits, temperature, rng)
        rows = torch.arange(len(chosen), device=chosen.device)
        rho = self.rho[rows, chosen]
        x, y = torch.randn(2, len(rho), generator=rng, device=rho.device)
        noise = torch.stack([x, rho * x + (1 - rho.square()).sqrt() * y], dim=1)
        deviation = self.spread[rows, :, chosen].exp() * temperature**0.5
        return self.mean[rows, :, chosen] + deviation * noise


def picked(logits: Tensor, temperature: float, rng: torch.Generator) -> Tensor:
    """A draw from each row's softmax, by Gumbel's trick, which also holds at a temperature of 0."""
    noise = torch.empty_like(logits).exponential_(generator=rng).clamp(min=1e-30).log()
    return (logits - temperature * noise).argmax(dim=-1)


class MixtureHead(nn.Linear):
    """A mixture for the move, and a chance that the pen is lifted."""

    def __init__(self, width: int, components: int) -> None:
        super().__init__(width, 6 * components + 1)

    def surprise(self, states: Tensor, move: Tensor, lifted: Tensor) -> Tensor:
        """The negative log-likelihood of each `move`, [..., 2], and `lifted`, [...]."""
        outputs = self(states).float()
        pen = binary_cross_entropy_with_logits(outputs[..., 0], lifted.float(), reduction="none")
        return pen + Mixture(outputs[..., 1:]).surprise(move)


class PenHead(nn.Linear):
    """Whether the pen draws, jumps or stops, and a mixture for each of the first two."""

    def __init__(self, width: int, components: int) -> None:
        super().__init__(width, 3 + 2 * 6 * components)

    def forward(self, states: Tensor) -> Tensor:
        """In float32, since a line's end must meet its start to within a pixel."""
        with torch.autocast(states.device.type, enabled=False):
            return super().forward(states.float())

    @staticmethod
    def actions(outputs: Tensor) -> Tensor:
        return outputs[..., :3]

    @staticmethod
    def moves(outputs: Tensor, action: Tensor) -> Mixture:
        drawing, jumping = outputs[..., 3:].chunk(2, dim=-1)
        return Mixture(jumping.where((action == JUMP)[..., None], drawing))

    @classmethod
    def surprise(cls, outputs: Tensor, action: Tensor, move: Tensor) -> Tensor:
        """[sketches, points]: the negative log-likelihood of each step, and 0 for padding."""
        acted = cross_entropy(
            cls.actions(outputs).mT, action, ignore_index=PADDING, reduction="none"
        )
        moved = cls.moves(outputs, action).surprise(move)
        return acted + moved.where((action != PADDING) & (action != STOP), 0)
