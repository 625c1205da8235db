"""The Bayesian risk loss, as we read Mishra and Singh (2018)."""

import torch
from torch import Tensor
from torch.nn.functional import normalize

from sketchzoo.tasks import Recognizer, Weight
from sketchzoo_losses.features import FeatureLoss


class BayesianRisk(FeatureLoss):
    """The chance that two sketches of different classes are more alike than two of one class.

    The cosines of each kind of pair in the batch are taken to be Gaussian.
    """

    def __init__(self, model: Recognizer, weight: Weight = 5.0) -> None:
        super().__init__(model, weight)

    def term(self, features: Tensor, truth: Tensor) -> Tensor:
        unit = normalize(features)
        cosines, same = unit @ unit.T, truth[:, None] == truth
        alike, unlike = cosines[same.triu(1)], cosines[(~same).triu(1)]
        if min(len(alike), len(unlike)) < 2:
            return features.new_zeros(())
        spread = (alike.var() + unlike.var() + 1e-8).sqrt()
        return torch.special.ndtr((unlike.mean() - alike.mean()) / spread)
