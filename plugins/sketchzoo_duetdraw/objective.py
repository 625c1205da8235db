"""Learning from the clearer drawings of each class."""

import numpy as np
import torch
from torch import Tensor

from sketchzoo.datasets import Dataset
from sketchzoo.sketch import traced
from sketchzoo.tasks import Likelihood
from sketchzoo_duetdraw.model import DuetDraw

RATE = 0.02


class ClearLikelihood(Likelihood):
    """A drawing counts if Duet is surer of it than its running mean for that class."""

    model: DuetDraw
    usual: Tensor

    def __init__(self, model: DuetDraw) -> None:
        super().__init__(model)
        self.register_buffer("usual", torch.zeros(len(model.labels)))

    def forward(self, examples: Dataset, player: str) -> Tensor:
        category = self.model.label_indices(examples)
        chances = self.model.chances(traced(examples.sketches))[np.arange(len(category)), category]
        sure = torch.as_tensor(chances).to(self.usual)
        clear = (sure >= self.usual[category]).cpu().numpy()
        self.usual[category] += RATE * (sure - self.usual[category])
        return super().forward(examples[clear] if clear.any() else examples, player)
