"""The sketch center loss (Xu et al., "SketchMate", 2018)."""

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from sketchzoo import ModelError, StrokeSeq
from sketchzoo.datasets import Dataset
from sketchzoo.sketch import traced
from sketchzoo.tasks import SAMPLE_HOUSE, Recognizer, Weight
from sketchzoo_losses.features import FeatureLoss

PER_CLASS, SAMPLE, SIZE = 60, 512, 64
TAILS = (0.05, 0.95)


def typical(sketches: StrokeSeq) -> NDArray[np.bool_]:
    """The middle 90% by the entropy of the picture.

    That of a black and white picture rises with its ink, so the ink is what is ranked.
    """
    ink = sketches.render(SIZE).pixels.sum(axis=(1, 2, 3))
    low, high = np.quantile(ink, TAILS, method="nearest")
    return (low <= ink) & (ink <= high)


class SketchCenter(FeatureLoss):
    """Draws features to their class's centre. The centres are fixed as the stage begins."""

    centres: Tensor

    def __init__(self, model: Recognizer, weight: Weight = 0.01) -> None:
        super().__init__(model, weight)
        width = self.features_of(StrokeSeq.from_lists([SAMPLE_HOUSE])).shape[1]
        self.register_buffer("centres", torch.zeros(len(model.labels), width))

    def features_of(self, sketches: StrokeSeq) -> Tensor:
        found = self.model.outputs(sketches, lambda **given: self.model.with_features(**given)[1])
        return torch.cat([rows for _, rows in found])

    def begin(self, data: Dataset) -> None:
        rng = np.random.default_rng(0)
        sample = data[rng.permutation(len(data))[:SAMPLE]]
        if (self.model.observe(sample)["rank"] == 1).mean() < min(2 / len(data.classes), 0.75):
            raise ModelError(
                "sketch-center takes its centres from a trained model, and this one only guesses; "
                "train with cross-entropy first, and go on from that model"
            )
        self.fix_centres(data, rng)

    def fix_centres(self, data: Dataset, rng: np.random.Generator) -> None:
        truth = self.model.label_indices(data)
        for label in np.unique(truth):
            chosen = data[rng.permutation(np.flatnonzero(truth == label))[:PER_CLASS]]
            sketches = traced(chosen.sketches)
            self.centres[label] = self.features_of(sketches[typical(sketches)]).mean(dim=0)

    def term(self, features: Tensor, truth: Tensor) -> Tensor:
        return (features - self.centres[truth]).square().sum(dim=1).mean()
