"""The Wasserstein auto-encoder's loss (Tolstikhin et al., 2018)."""

import torch
from torch import Tensor

from sketchzoo.datasets import Dataset
from sketchzoo.nn import Objective
from sketchzoo.tasks import Fraction, Weight
from sketchzoo_pixelor.model import Pixelor

SCALES = (0.1, 0.2, 0.5, 1, 2, 5, 10)


def discrepancy(codes: Tensor, wanted: Tensor, pairs: Tensor) -> Tensor:
    """The squared MMD, with inverse multiquadratic kernels, over the marked pairs of rows."""
    reach = 2 * codes.shape[1] * codes.new_tensor(SCALES)

    def kernel(a: Tensor, b: Tensor) -> Tensor:
        return (reach / (reach + (a[:, None] - b).square().sum(dim=2, keepdim=True))).sum(dim=2)

    gaps = kernel(codes, codes) + kernel(wanted, wanted) - 2 * kernel(codes, wanted)
    return (gaps * pairs).sum() / pairs.sum().clamp(min=1)


class Wasserstein(Objective):
    """The nats a point, and how far each class's codes are from the prior.

    Of each class in a batch, it learns from the share `best` that has the most merit.
    """

    model: Pixelor

    def __init__(self, model: Pixelor, weight: Weight = 10.0, best: Fraction = 1.0) -> None:
        super().__init__(model)
        self.weight, self.best = weight, best

    def forward(self, examples: Dataset, player: str) -> Tensor:
        model = self.model
        view, told = model.view(examples.sketches), model.label_indices(examples)
        if self.best < 1 and model.recognizer is not None:
            merit, alike = model.merit(view, told), told[:, None] == told
            chosen = (alike & (merit[:, None] < merit)).sum(axis=1) <= self.best * alike.sum(axis=1)
            view, told = view[chosen], told[chosen]
        category = torch.as_tensor(told, device=model.device)
        context = model.posterior(view, category)[0]
        codes = context[:, : model.settings.code]
        pairs = (category[:, None] == category).fill_diagonal_(False)
        apart = discrepancy(codes, torch.randn_like(codes), pairs)
        return model.surprise(view, context).sum() / len(view.points) + self.weight * apart
