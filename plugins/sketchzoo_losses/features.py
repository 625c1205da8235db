"""Cross-entropy, with a further term on what goes into the last layer."""

import torch
from torch import Tensor
from torch.nn.functional import cross_entropy

from sketchzoo.datasets import Dataset
from sketchzoo.nn import Objective
from sketchzoo.tasks import Recognizer, Weight


class FeatureLoss(Objective):
    model: Recognizer

    def __init__(self, model: Recognizer, weight: Weight) -> None:
        super().__init__(model)
        self.weight = weight

    def term(self, features: Tensor, truth: Tensor) -> Tensor:
        raise NotImplementedError

    def forward(self, examples: Dataset, player: str) -> Tensor:
        model = self.model
        truth = torch.as_tensor(model.label_indices(examples), device=model.device)
        logits, features = model.with_features(**model.inputs(model.view(examples.sketches)))
        with torch.autocast(model.device.type, enabled=False):
            term = self.term(features.float(), truth)
            return cross_entropy(logits.float(), truth) + self.weight * term
