"""The regression imitates classifiers that were fitted to photos, and must classify photos too."""

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy, normalize

from sketchzoo.datasets import Dataset
from sketchzoo.nn import class_means, evening, moving
from sketchzoo.tasks import Pairing
from sketchzoo_classifier.model import SketchAClassifier

DAMPING = 4.0, 1.0
"""For sketches, and for photos."""
SHOTS = 5
RIVALS = 10
"""The scores are calibrated for one photo of the class among so many others."""


class Regression(Pairing):
    model: SketchAClassifier

    def features(self, photo: bool) -> Tensor:
        return self.model(**(self.photos if photo else self.sketches), photo=photo)

    def prepare(self, data: Dataset) -> None:
        super().prepare(data)
        self.drawn = torch.as_tensor(data.targets).to(self.photo_class).repeat(self.views)

    @torch.no_grad()
    def begin(self, data: Dataset) -> None:
        super().begin(data)
        sketches, photos, classes = self.features(False), self.features(True), len(self.counts)
        sides = (sketches, self.drawn), (photos, self.photo_class)
        first, evened = (
            evening(rows - class_means(rows, truth, classes)[truth], damping)
            for (rows, truth), damping in zip(sides, DAMPING, strict=True)
        )
        self.model.evened.copy_(evened)
        targets = self.targets(photos)[self.drawn]
        self.model.linear.copy_(first @ moving(normalize(sketches @ first), targets))

    def targets(self, photos: Tensor) -> Tensor:
        """[classes, features]: the linear discriminant of each class's photos."""
        evened = normalize(photos @ self.model.evened).float()
        return normalize(class_means(evened, self.photo_class, len(self.counts)))

    def forward(self, examples: Dataset, player: str) -> Tensor:
        batch, sketches, photos = self.pairs(examples), self.features(False), self.features(True)
        same = batch.truth[:, None] == batch.truth
        more = torch.multinomial((batch.truth[:, None] == self.drawn).float(), SHOTS - 1, True)
        drawn = sketches[batch.rows]
        drawn[::2] += sketches[more[::2]].sum(dim=1)
        weights = self.model.regress(drawn)
        logits = self.model.logits(weights, photos[batch.kin])
        own = torch.arange(len(same), device=same.device)
        apart = (weights - self.targets(photos)[batch.truth]).square().sum(dim=1).mean()
        among = cross_entropy(logits.masked_fill(same & (own[:, None] != own), -torch.inf), own)
        balance = torch.where(same, 1 / same.sum(), RIVALS / (~same).sum().clamp(min=1))
        alone = binary_cross_entropy_with_logits(logits, same.float(), balance, reduction="sum")
        return apart + 0.1 * among + alone
