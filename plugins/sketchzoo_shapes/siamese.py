"""Two Siamese networks, compared by the L1 distance."""

from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy

from sketchzoo.tasks import Config, Weight
from sketchzoo_shapes.batches import Poses, ShapeLoss
from sketchzoo_shapes.model import ShapeMatcher

SAME, DIFFERENT = 0.2, 10.0
"""The paper's C_p and C_n."""
IMPOSTORS = 10
"""For each pair of one class, so many of two classes count."""


class Siamese3d(ShapeMatcher):
    distance = "l1"
    turns = (20, 105)

    def __init__(self, config: Config) -> None:
        super().__init__(config)
        width = self.settings.outputs
        self.naming = nn.Linear(width, len(self.labels))
        self.codes = nn.Parameter(torch.randn(len(self.labels), width) * DIFFERENT / width)

    def placed(self, outputs: Tensor) -> Tensor:
        """A mix of learnt codes, in which a class can draw together however its features vary."""
        return (self.naming(outputs).float().softmax(dim=-1)[..., None] * self.codes).sum(dim=-2)

    def encode(self, **inputs: Tensor) -> Tensor:
        return self.placed(self(**inputs))

    def encode_views(self, views: Tensor) -> Tensor:
        return self.placed(self.shape_head(self.look(views))).mean(dim=1)


def pair_loss(distance: Tensor, same: Tensor) -> Tensor:
    """The square draws a class together, and the exponential parts different classes."""
    together = (distance.square() / SAME * same).sum() / same.sum().clamp(min=1)
    parting = DIFFERENT * (-2.77 * distance / DIFFERENT).exp()
    return together + IMPOSTORS * (parting * ~same).sum() / (~same).sum().clamp(min=1)


class PairLoss(ShapeLoss):
    """Sketch with sketch, view with view, and sketch with view."""

    model: Siamese3d

    def __init__(self, model: Siamese3d, poses: Poses = 12, pairs: Weight = 0.005) -> None:
        """`pairs` weighs the paper's loss beside that of naming the class."""
        super().__init__(model, poses)
        self.pairs = pairs

    def forward(self, batch: Any, player: str) -> Tensor:
        sketches, drawn, views, shown = self.sides(batch, len(batch[1]) // 2 + 1, 2)
        seen = self.model.shape_head(self.model.look(views)).flatten(0, 1).float()
        sides = (sketches, drawn), (seen, shown.repeat_interleave(2))
        losses = [cross_entropy(self.model.naming(x).float(), truth) for x, truth in sides]
        first, second = ((self.model.placed(x), truth) for x, truth in sides)
        for (a, of_a), (b, of_b) in ((first, first), (second, second), (first, second)):
            others = ~torch.eye(len(a), len(b), dtype=torch.bool, device=a.device) | (a is not b)
            same = of_a[:, None] == of_b
            losses.append(self.pairs * pair_loss(torch.cdist(a, b, p=1)[others], same[others]))
        return torch.stack(losses).sum()
