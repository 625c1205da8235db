"""The two tasks that need no labels."""

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn.functional import cross_entropy

from sketchzoo import StrokeSeq
from sketchzoo.datasets import Dataset
from sketchzoo.nn import Objective
from sketchzoo_rotdef.model import RotDef

TURNS = 4
STRENGTH = np.array([2.1, -4.1])
"""The paper's λ, for x and for y."""


def disguised(sketches: StrokeSeq, turns: NDArray[np.int64], bent: NDArray[np.int64]) -> StrokeSeq:
    """Each sketch deformed if it is `bent`, and then turned clockwise by so many quarters."""
    u, owner = sketches.normalize().points, sketches.sketch_of_point
    u = u + bent[owner, None] * STRENGTH / 2 * u * (np.sin(2 * u) - np.sin(2))
    z = (u[:, 0] + 1j * u[:, 1]) * 1j ** turns[owner]
    return sketches.replace(points=np.column_stack([z.real, z.imag]))


class Pretext(Objective):
    """Each branch tells the turn, and whether there was a deformation."""

    def __init__(self, model: RotDef) -> None:
        super().__init__(model)
        self.judges = nn.ModuleList(nn.Linear(size, TURNS + 2) for size in model.sizes)

    def forward(self, examples: Dataset, player: str) -> Tensor:
        model, count = self.model, len(examples)
        turns, bent = torch.randint(TURNS, (count,)), torch.randint(2, (count,))
        shown = disguised(model.view(examples.sketches), turns.numpy(), bent.numpy())
        branches = model.branches(**model.inputs(model.view(shown)))
        losses = [
            cross_entropy(logits.float(), truth.to(model.device))
            for judge, features in zip(self.judges, branches, strict=True)
            for logits, truth in zip(judge(features).split(TURNS, 1), (turns, bent), strict=True)
        ]
        return torch.stack(losses).mean()
