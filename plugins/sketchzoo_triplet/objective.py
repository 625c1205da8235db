"""The triplet loss, on true pairs and on people's rankings."""

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy, normalize

from sketchzoo.datasets import Dataset
from sketchzoo.hub.recipe import Augment
from sketchzoo.nn import bent, squared_distances, triplet
from sketchzoo.tasks import Pairing, Pairs, Views, Weight
from sketchzoo_triplet.model import TripletNetwork

HARDEST, KNOTS = 4, 4
APART = 0.3
"""A sketch and its photo also bend on their own, by this share."""


class Triplets(Pairing):
    """`people` weighs the triplets that the dataset ranks, and `classes` a shared classifier.

    Each pair is bent by `bend`, as a share of half the picture.
    """

    model: TripletNetwork

    def __init__(
        self,
        model: TripletNetwork,
        views: Views = 1,
        augmentations: tuple[Augment, ...] = (),
        margin: Weight = 0.3,
        people: Weight = 0.05,
        classes: Weight = 0.0,
        bend: Weight = 0.0,
    ) -> None:
        super().__init__(model, views, augmentations)
        self.margin, self.people, self.classes = margin, people, classes
        self.bend = bend
        self.classify = nn.Linear(model.dimensions // 2, len(model.labels))

    def prepare(self, data: Dataset) -> None:
        super().prepare(data)
        listed = data.extras.get("triplets", ())
        photos = self.gallery.places(photo for each in listed for photo in each.ravel())
        sketch = np.arange(len(listed)).repeat([*map(len, listed)] or 0)
        ranked = np.column_stack([sketch, photos.reshape(-1, 2)])
        self.ranked = torch.as_tensor(ranked[(ranked >= 0).all(axis=1)], device=self.model.device)
        """[triplets, 3]: a sketch, the nearer photo and the farther one."""

    def forward(self, examples: Dataset, player: str) -> Tensor:
        batch = self.pairs(examples)
        sketches, photos = self.both(batch)
        apart = squared_distances(normalize(sketches), normalize(photos))
        hardest = apart.masked_fill(~self.rivals(batch), torch.inf).sort(dim=1).values[:, :HARDEST]
        loss = triplet(apart.diagonal()[:, None], hardest, self.margin)
        rows = _slots(batch.rows % len(self.pair), len(self.pair))[self.ranked[:, 0]]
        near, far = _slots(batch.own, len(self.gallery))[self.ranked[:, 1:]].T
        here = (rows >= 0) & (near >= 0) & (far >= 0)
        people = triplet(apart[rows, near], apart[rows, far], self.margin / 3, here)
        named = cross_entropy(self.classify(torch.cat([sketches, photos])), batch.truth.repeat(2))
        return loss + self.people * people + self.classes * named

    def both(self, batch: Pairs) -> tuple[Tensor, ...]:
        """Siamese towers take both sides at once, so that batch norm sees what it will store."""
        pair = self.sketches["ink"][batch.rows], self.photos["ink"][batch.own]
        sketches, photos = _warped(*pair, self.bend) if self.bend else pair
        if self.model.settings.sharing != "siamese":
            return self.model(sketches).float(), self.model(photos, photo=True).float()
        return self.model(torch.cat([sketches, photos])).float().chunk(2)


def _warped(first: Tensor, second: Tensor, amount: float) -> tuple[Tensor, ...]:
    """Both bent alike, and every other pair mirrored: objects that do not exist."""
    pictures = torch.stack([first, second])
    pictures[:, 1::2] = pictures[:, 1::2].flip(4)
    knots = torch.randn(3, len(first), 2, KNOTS, KNOTS, device=first.device)
    shifts = amount * (knots[0] + APART * knots[1:])
    return bent(pictures.flatten(0, 1), shifts.flatten(0, 1)).chunk(2)


def _slots(chosen: Tensor, count: int) -> Tensor:
    """[count]: where each is in the batch, or -1."""
    return chosen.new_full([count], -1).scatter(0, chosen, torch.arange(len(chosen)).to(chosen))
