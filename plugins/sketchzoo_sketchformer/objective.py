"""Naming a sketch and drawing it again, from one code."""

from typing import Any

import torch
from torch import Tensor
from torch.nn.functional import cross_entropy, pad

from sketchzoo.datasets import Dataset
from sketchzoo.nn import Objective
from sketchzoo.sketch.steps import PADDING, PLACE, STOP
from sketchzoo.tasks import Weight
from sketchzoo_sketchformer.model import SHARP, Sketchformer

CODED = 0.75
"""The share of the sketches whose code the decoder gets, mostly with little blur."""


class ClassAndSteps(Objective):
    """Cross-entropy, and `drawing` times the nats and the plan's error of a point."""

    model: Sketchformer

    def __init__(self, model: Sketchformer, drawing: Weight = 0.5) -> None:
        super().__init__(model)
        self.drawing = drawing

    def batch(self, examples: Dataset) -> Any:
        view, category = self.model.view(examples.sketches), self.model.label_indices(examples)
        groups = [{**arrays, "category": category[at]} for at, arrays in self.model.groups(view)]
        return groups, len(view.points) / len(view)

    def forward(self, batch: Any, player: str) -> Tensor:
        groups, points = batch
        return torch.cat([self._losses(points, **self.model.on_device(x)) for x in groups]).mean()

    def _losses(self, points: float, rows: Tensor, actions: Tensor, category: Tensor) -> Tensor:
        """[sketches], of which the batch's have so many `points` on average."""
        model = self.model
        code = model.encoder.code(rows, actions)
        embedding, outline = code.chunk(2, dim=1)
        naming = cross_entropy(model.head(embedding).float(), category, reduction="none")

        blur = ((torch.rand_like(code[:, :1]) / CODED) ** 4).clamp(SHARP, 1)
        context = model.context(code, category, blur)
        misses = _misses(model.decoder.plan(context), rows, actions)
        errors = model(rows, actions, context).sum(dim=1) + misses.sum(dim=1)
        # A code must not escape the noise by growing.
        excess = (outline.square().mean() - 1).relu().square()
        return naming + self.drawing * (errors / points + excess)


def _misses(plan: Tensor, rows: Tensor, actions: Tensor) -> Tensor:
    """[sketches, steps]. After a sketch's end, the plan must go on saying that it is over."""
    place, logits = plan.split([2, 3], dim=2)
    room = plan.shape[1] - rows.shape[1]
    actions = pad(actions.masked_fill(actions == PADDING, STOP), (0, room), value=STOP)
    apart = (place - pad(rows[:, 1:, PLACE], (0, 0, 0, room + 1))).abs().sum(dim=2)
    return apart * (actions != STOP) + cross_entropy(logits.mT, actions, reduction="none")
