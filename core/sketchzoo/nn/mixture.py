"""SketchRNN's account of the pen's next move (Ha and Eck, 2018)."""

import math

from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits

LEAST_LOG_DEVIATION = -4.0


class MixtureHead(nn.Linear):
    """A mixture of two-dimensional Gaussians for the move, and a chance that the pen is lifted."""

    def __init__(self, width: int, components: int) -> None:
        super().__init__(width, 6 * components + 1)

    def surprise(self, states: Tensor, move: Tensor, lifted: Tensor) -> Tensor:
        """The negative log-likelihood of each `move`, [..., 2], and `lifted`, [...]."""
        outputs = self(states).float()
        weight, mean, spread, lean = outputs[..., 1:].unflatten(-1, (6, -1)).split([1, 2, 2, 1], -2)
        spread, rho = spread.clamp(min=LEAST_LOG_DEVIATION), 0.99 * lean[..., 0, :].tanh()
        x, y = ((move[..., None] - mean) / spread.exp()).unbind(-2)
        slack = 1 - rho.square()
        density = (
            -(x * x + y * y - 2 * rho * x * y) / (2 * slack) - spread.sum(-2) - slack.log() / 2
        )
        moved = (weight[..., 0, :].log_softmax(-1) + density).logsumexp(-1) - math.log(2 * math.pi)
        pen = binary_cross_entropy_with_logits(outputs[..., 0], lifted.float(), reduction="none")
        return pen - moved
