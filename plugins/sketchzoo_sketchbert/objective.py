"""Sketch gestalt: restoring what was masked."""

from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from sketchzoo.datasets import Dataset
from sketchzoo.nn import Objective
from sketchzoo.sketch import traced
from sketchzoo.sketch.steps import SPAN, by_length
from sketchzoo.tasks import Fraction, Weight
from sketchzoo_sketchbert import gaps
from sketchzoo_sketchbert.model import SketchBert

CHANCES, SHAKE = (0.1, 0.7), 0.003
PLACES = 2.0
"""The weight of the missing points' error, beside that of the pen's state."""


class Gestalt(Objective):
    """The pen's state at each lift, the points in each gap, and `naming` times the class.

    `broken` is the share of the sketches that get gaps.
    """

    model: SketchBert

    def __init__(self, model: SketchBert, naming: Weight = 1.0, broken: Fraction = 0.5) -> None:
        super().__init__(model)
        self.naming, self.broken = naming, broken

    def batch(self, examples: Dataset) -> Any:
        return [self._masked(examples[at]) for at in by_length(traced(examples.sketches))]

    def forward(self, batch: Any, player: str) -> Tensor:
        return torch.stack([self._loss(group) for group in batch]).mean()

    def _masked(self, examples: Dataset) -> dict[str, Any]:
        rng, count = np.random.default_rng(examples.extras["example"]), len(examples)
        chance = rng.uniform(*CHANCES, count) * (rng.random(count) < self.broken)
        cut, after, missing = gaps.broken(traced(examples.sketches), rng, chance, SHAKE)
        scale = SPAN / gaps.sides(cut)[cut.sketch_of_stroke[after], None, None]
        # For each stroke, whether a gap follows, and then the inner points' offsets.
        truth = np.zeros((cut.count("stroke"), gaps.POINTS - 1, 2), np.float32)
        truth[after, 0] = 1
        truth[after, 1:] = ((missing - gaps.straight(cut, after)) * scale)[:, 1:-1]
        arrays, seen = self.model.lifted(cut)
        return arrays | {"truth": truth[seen], "category": self.model.label_indices(examples)}

    def _loss(self, group: dict[str, Any]) -> Tensor:
        rows, actions, lifts, truth, category = self.model.on_device(group).values()
        whole, points = self.model.states(rows, actions)
        (logits, bends), gap = self.model.gaps(points, rows, lifts), truth[:, 0, 0]
        pen = binary_cross_entropy_with_logits(logits, gap, reduction="sum") / max(len(gap), 1)
        errors = (bends - truth[:, 1:]).norm(dim=2).mean(dim=1)
        places = (errors * gap).sum() / gap.sum().clamp(min=1)
        naming = cross_entropy(self.model.head(whole).float(), category)
        return pen + PLACES * places + self.naming * naming
