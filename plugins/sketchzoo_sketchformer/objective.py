"""Naming a sketch and drawing it again, from one code."""

from typing import Any

import torch
from torch import Tensor
from torch.nn.functional import cross_entropy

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
        view = self.model.view(examples.sketches)
        return {**self.model.tensors(view), "category": self.model.label_indices(examples)}

    def forward(self, batch: Any, player: str) -> Tensor:
        model = self.model
        rows, actions, category = model.on_device(batch).values()
        code = model.encoder.code(rows, actions)
        naming = cross_entropy(model.head(code[:, : model.dimensions]).float(), category)

        blur = ((torch.rand_like(code[:, :1]) / CODED) ** 4).clamp(SHARP, 1)
        context = model.context(code, category, blur)
        errors = model(rows, actions, context) + _misses(model.decoder.plan(context), rows, actions)
        # A code must not escape the noise by growing.
        excess = (code[:, model.dimensions :].square().mean() - 1).relu().square()
        return naming + self.drawing * (errors.sum() / (actions != PADDING).sum() + excess)


def _misses(plan: Tensor, rows: Tensor, actions: Tensor) -> Tensor:
    """[sketches, points]. After a sketch's end, the plan must go on saying that it is over."""
    place, logits = plan[:, : rows.shape[1]].split([2, 3], dim=2)
    actions = actions.masked_fill(actions == PADDING, STOP)
    apart = (place - rows[..., PLACE].roll(-1, 1)).abs().sum(dim=2)
    return apart * (actions != STOP) + cross_entropy(logits.mT, actions, reduction="none")
