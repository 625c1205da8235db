"""The grouper's four losses: local, global, redrawing and the code's divergence."""

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from sketchzoo.datasets import Dataset
from sketchzoo.nn import MixtureHead, Objective, moves
from sketchzoo.tasks import Weight, require_parts
from sketchzoo_grouper.model import Reading, UniversalGrouper

COMPONENTS = 20
LEAST_DIVERGENCE = 0.2
MARGIN = 0.05
"""Between the mean squared distances of rows of affinities."""


class GroupingLoss(Objective):
    """The mixture head serves only this loss, so it is not stored with the model."""

    def __init__(
        self,
        model: UniversalGrouper,
        triplets: Weight = 0.6,
        redrawing: Weight = 0.1,
        divergence: Weight = 0.02,
    ) -> None:
        super().__init__(model)
        self.triplets, self.redrawing, self.divergence = triplets, redrawing, divergence
        self.mixture = MixtureHead(2 * model.settings.hidden, COMPONENTS)

    def forward(self, examples: Dataset, player: str) -> Tensor:
        model, run = self.model, self.model.preprocessing.run
        view = model.preprocessing(require_parts(examples.sketches, examples.origin.name))
        part = torch.as_tensor(view.part, device=model.device)
        losses = []
        for points, inputs in model.batches(view):
            reading, group = model.read(**inputs), part[points].view(len(inputs["starts"]), -1, run)
            losses.append(self._grouping(reading.affinity, group[..., run // 2]))
            losses[-1] = losses[-1] + self._generative(reading, **inputs)
        return torch.cat(losses).mean()

    def _grouping(self, affinity: Tensor, group: Tensor) -> Tensor:
        known = (group[:, :, None] >= 0) & (group[:, None] >= 0)
        same = group[:, :, None] == group[:, None]
        local = binary_cross_entropy_with_logits(affinity, same.float(), reduction="none")
        rows = affinity.sigmoid()
        # Each pair in one group meets one random piece of another.
        distances = torch.cdist(rows, rows).square() / rows.shape[1]
        other = torch.randperm(rows.shape[1], device=rows.device)
        triplets = (MARGIN + distances - distances[..., other]).relu()
        usable = same & known & (known & ~same)[..., other]
        return _mean(local, known) + self.triplets * _mean(triplets, usable)

    def _generative(self, reading: Reading, points: Tensor, starts: Tensor) -> Tensor:
        following = moves(points, starts)[:, 1:]
        surprise = self.mixture.surprise(
            reading.states[:, :-1], following[..., 2:4], following[..., 4]
        )
        spread = reading.log_variance
        divergence = (reading.mean.square() + spread.exp() - spread - 1).mean(1) / 2
        return self.redrawing * surprise.mean(1) + self.divergence * divergence.clamp(
            min=LEAST_DIVERGENCE
        )


def _mean(values: Tensor, chosen: Tensor) -> Tensor:
    return (values * chosen).sum((1, 2)) / chosen.sum((1, 2)).clamp(min=1)
