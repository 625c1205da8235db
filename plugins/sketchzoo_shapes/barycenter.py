"""A shape as the Wasserstein barycenter of its views' features."""

from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy, normalize

from sketchzoo.tasks import Config
from sketchzoo_shapes.batches import ShapeLoss
from sketchzoo_shapes.model import ShapeMatcher

BLUR, ROUNDS, FLOOR = 0.12, 8, 1e-3
SHARPNESS = 16.0
OWN = 0.25
"""How much of a vector stays its own, which orders a class and serves shapes of other classes."""


def barycenter(histograms: Tensor, cost: Tensor, blur: float, rounds: int) -> Tensor:
    """[..., views, bins], each summing to 1, to [..., bins], by iterated Bregman projections
    (Benamou et al., 2015). `cost` is [bins, bins] and symmetric."""
    kernel, scales = (-cost / blur).exp(), torch.ones_like(histograms)
    for _ in range(rounds):
        carried = (histograms / (scales @ kernel)) @ kernel
        middle = (scales * carried).log().mean(dim=-2, keepdim=True).exp()
        scales = middle / carried
    return normalize(middle[..., 0, :], p=1, dim=-1)


class Barycenter3d(ShapeMatcher):
    turns = tuple(range(0, 360, 30))

    def __init__(self, config: Config) -> None:
        super().__init__(config)
        self.centres = nn.Parameter(torch.randn(len(self.labels), self.settings.outputs) / 8)

    @property
    def dimensions(self) -> int:
        return len(self.labels) + self.settings.outputs

    def shape(self, views: Tensor) -> Tensor:
        """[shapes, views, size, size] to [shapes, outputs]."""
        features = self.look(views).float()
        with torch.autocast(views.device.type, enabled=False):
            weights = normalize(self.summary[0].get_parameter("weight").detach())
            histograms = normalize(features + FLOOR, p=1, dim=-1)
            middle = barycenter(histograms, 1 - weights @ weights.T, BLUR, ROUNDS)
        return self.shape_head((middle * middle.shape[1]).sqrt())

    def nearness(self, outputs: Tensor) -> Tensor:
        """Logits of the classes."""
        return SHARPNESS * (normalize(outputs) @ normalize(self.centres).T).float()

    def mixed(self, outputs: Tensor) -> Tensor:
        chances = self.nearness(outputs).softmax(dim=1)
        return torch.cat([normalize(chances), OWN * normalize(outputs.float())], dim=1)

    def encode(self, **inputs: Tensor) -> Tensor:
        return self.mixed(self(**inputs))

    def encode_views(self, views: Tensor) -> Tensor:
        return self.mixed(self.shape(views))


class CentreLoss(ShapeLoss):
    """Each side is drawn to its class's centre, and away from the others."""

    model: Barycenter3d

    def forward(self, batch: Any, player: str) -> Tensor:
        sketches, drawn, views, shown = self.sides(batch, len(batch[1]) // 4 + 2, 6)
        near, model = self.model.nearness, self.model
        shapes = cross_entropy(near(model.shape(views)), shown, label_smoothing=0.05)
        return cross_entropy(near(sketches), drawn) + shapes
