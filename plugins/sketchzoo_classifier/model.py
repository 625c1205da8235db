"""From sketches to the weights of a classifier of photos."""

import re
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import normalize

from sketchzoo import InputError
from sketchzoo.datasets import Dataset
from sketchzoo.hub.model import Measure
from sketchzoo.nn import class_means
from sketchzoo.sketch import Chunk
from sketchzoo.sketch.opening import expanded
from sketchzoo.sketch.photos import name_of
from sketchzoo.sketch.ragged import Floats
from sketchzoo.tasks import Config, FrozenMatcher, FrozenSettings, Width
from sketchzoo_classifier.classifier import Classified, PhotoClassifier
from sketchzoo_classifier.episodes import Episodes

CORRECTION = 0.1
"""The longest that the MLP's part may be. A free one pulls new classes towards the known ones."""


class RegressionSettings(FrozenSettings, frozen=True):
    hidden: Width = 128


class SketchAClassifier(FrozenMatcher):
    """`embed` gives the features that it starts from, of sketches and of photos."""

    settings: RegressionSettings
    evened: Tensor
    """The map under which the photos of a class vary alike in all directions."""
    linear: Tensor

    def __init__(self, config: Config) -> None:
        super().__init__(config)
        width, hidden = self.token_width, self.settings.hidden
        for name in ("evened", "linear"):
            self.register_buffer(name, torch.eye(width))
        self.mlp = nn.Sequential(
            nn.Linear(width, hidden), nn.ReLU(), nn.Dropout(0.5), nn.Linear(hidden, width)
        )
        self.calibration = nn.Parameter(torch.tensor([1.0, -1.0]))

    @property
    def dimensions(self) -> int:
        return self.token_width

    def forward(self, tokens: Tensor, photo: bool = False) -> Tensor:
        return normalize(self.gist(tokens, photo).float())

    def regress(self, features: Tensor) -> Tensor:
        """From the mean features of each class's sketches to its weights."""
        features = normalize(features)
        correction = self.mlp(features * self.token_width**0.5).float()
        length = correction.norm(dim=1, keepdim=True)
        return normalize(normalize(features @ self.linear) + CORRECTION * correction / (1 + length))

    def logits(self, weights: Tensor, photos: Tensor) -> Tensor:
        """[photos, classes]: each class against the rest."""
        sharpness, bias = self.calibration * self.calibration.new_tensor([20, 7])
        return sharpness * (normalize(photos @ self.evened) @ weights.T).float() + bias

    def decide(self, sketches: Floats, classes: np.ndarray, photos: Floats) -> Floats:
        """`logits`, from features. `classes` numbers each sketch's."""
        drawn, truth, seen = (
            torch.as_tensor(x, device=self.device) for x in (sketches, classes, photos)
        )
        with self.answering(len(seen)), torch.autocast(self.device.type, enabled=False):
            weights = self.regress(class_means(drawn, truth, int(classes.max()) + 1))
            return self.logits(weights, seen).cpu().numpy()

    def classifier(self, source: Any) -> PhotoClassifier:
        """One class for each label among the sketches.

        `source` may also map labels to sketches. One without a label is named by its file.
        """
        groups = source if isinstance(source, Mapping) else {None: source}
        found = [(key, each, *part) for key, each in groups.items() for part in self.outputs(each)]
        if not found:
            raise InputError("got no sketches; expected at least one")
        names = [str(key or x) for key, each, chunk, _ in found for x in _labels(chunk, each)]
        labels, classes = np.unique(names, return_inverse=True)
        features = torch.cat([rows for *_, rows in found]).numpy()
        return PhotoClassifier(self, labels.tolist(), partial(self.decide, features, classes))

    def classify(self, source: Any, photos: Any) -> Classified:
        """Sort `photos` into the classes that the sketches show."""
        return self.classifier(source).predict(photos)

    def measure_for(self, task: str, data: Dataset) -> Measure:
        episodes = Episodes(self, data, self.decide)
        return Measure(episodes.observe, episodes.score)


def _labels(chunk: Chunk, source: Any) -> list[str]:
    """`cat/any.svg` below a given folder, `cat/1.svg` and `cat-2.svg` all show a cat."""
    path, own = Path(chunk.source or "sketch").absolute(), chunk.sketches.label
    given = source if isinstance(source, list | tuple) else [source]
    below = any(expanded(x).absolute() in path.parents[1:] for x in given if name_of(x))
    stem = re.sub(r"[\W\d_]+$", "", path.name.partition(".")[0])
    usual = path.parent.name if below or not stem else stem
    return [name or usual for name in ([None] * len(chunk.sketches) if own is None else own)]
