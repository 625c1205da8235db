"""What SketchMate's code layer minimises."""

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import cross_entropy

from sketchzoo import StrokeSeq
from sketchzoo.datasets import Dataset
from sketchzoo.tasks import Weight
from sketchzoo_losses.center import SketchCenter
from sketchzoo_sketchmate.model import SketchMate


class CodeLoss(SketchCenter):
    """Cross-entropy read from each length of the code, with the center and quantisation losses.

    The classifier compares a code with each class's own.
    """

    model: SketchMate

    def __init__(
        self,
        model: SketchMate,
        center: Weight = 0.0,
        quantisation: Weight = 0.0,
        sharpness: Weight = 16.0,
    ) -> None:
        super().__init__(model, center)
        self.quantisation, self.sharpness = quantisation, sharpness

    def features_of(self, sketches: StrokeSeq) -> Tensor:
        return torch.cat([rows for _, rows in self.model.outputs(sketches, self.model.encode)])

    def begin(self, data: Dataset) -> None:
        if self.weight:
            self.fix_centres(data, np.random.default_rng(0))

    def forward(self, examples: Dataset, player: str) -> Tensor:
        model = self.model
        truth = torch.as_tensor(model.label_indices(examples), device=model.device)
        code, words = (
            model.encode(**model.inputs(model.view(examples.sketches))),
            model.words.tanh(),
        )
        with torch.autocast(model.device.type, enabled=False):
            logits = [self.sharpness / n * code[:, :n] @ words[:, :n].T for n in model.lengths]
            named = torch.stack([cross_entropy(each, truth) for each in logits]).mean()
        rounding = (code - code.detach().sign()).square().sum(dim=1).mean()
        return named + self.weight * self.term(code, truth) + self.quantisation * rounding
