"""The towers of Seddati et al. (2017), and their loss."""

import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy, normalize

from sketchzoo.datasets import Dataset
from sketchzoo.nn import Adapter, Sharing, Towers, quadruplet, squared_distances, triplet
from sketchzoo.tasks import Config, FrozenMatcher, FrozenSettings, Pairing, Weight, Width

FARTHEST = 9.0
SHARPNESS = 12.0


class RankerSettings(FrozenSettings, frozen=True):
    sharing: Sharing = "semi-heterogeneous"
    hidden: Width = 384
    dimensions: Width = 256


class Ranker(FrozenMatcher):
    settings: RankerSettings

    def __init__(self, config: Config) -> None:
        super().__init__(config)
        s, width = self.settings, self.token_width
        deep = nn.Sequential(nn.Dropout(0.2), nn.Linear(width, s.dimensions, bias=False))
        self.towers = Towers(Adapter(width, s.hidden, 0.3), deep, s.sharing)

    @property
    def dimensions(self) -> int:
        return self.settings.dimensions

    def forward(self, tokens: Tensor, photo: bool = False) -> Tensor:
        return self.towers(self.gist(tokens, photo), photo)


class Quadruplets(Pairing):
    """With `triplets`, only the sketch's own photo is a positive. `classes` weighs a classifier."""

    def __init__(
        self, model: Ranker, margin: Weight = 0.2, classes: Weight = 0.1, triplets: bool = False
    ) -> None:
        super().__init__(model)
        self.margin, self.classes, self.triplets = margin, classes, triplets
        self.centres = nn.Parameter(torch.randn(len(model.labels), model.dimensions) / 50)

    def forward(self, examples: Dataset, player: str) -> Tensor:
        batch = self.pairs(examples)
        sketches = self.vectors(batch.rows)
        photos = self.vectors(torch.cat([batch.own, batch.kin]), photo=True)
        to_own, to_kin = squared_distances(sketches, photos).chunk(2, dim=1)
        own, kin = to_own.diagonal()[:, None], to_kin.diagonal()[:, None]
        other = to_kin.masked_fill(batch.truth[:, None] == batch.truth, FARTHEST)
        paired = (batch.paired & (batch.own != batch.kin))[:, None]
        if self.triplets:
            ranking = triplet(own, kin, self.margin, paired) + triplet(own, other, self.margin)
        else:
            ranking = quadruplet(own, kin, other, self.margin, paired)
        logits = SHARPNESS * torch.cat([sketches, photos]) @ normalize(self.centres).T
        return ranking + self.classes * cross_entropy(logits, batch.truth.repeat(3))
