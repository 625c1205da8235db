"""Semantic-aware knowledge preservation (Liu et al., 2019)."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy, normalize, pad

from sketchzoo.datasets import Dataset
from sketchzoo.nn import Adapter
from sketchzoo.tasks import Config, FrozenMatcher, FrozenSettings, Pairing, Weight, Width

IMAGENET, SHARPNESS = 1000, 12.0


class SakeSettings(FrozenSettings, frozen=True):
    hidden: Width = 128
    teacher: str = "resnet18.a1_in1k"
    """An ImageNet classifier of timm's, which only training needs."""


class Sake(FrozenMatcher):
    settings: SakeSettings

    def __init__(self, config: Config) -> None:
        super().__init__(config)
        width, hidden = self.token_width, self.settings.hidden
        self.squeeze, self.excite = nn.Linear(width, 16), nn.Linear(16 + 1, width)
        nn.init.zeros_(self.excite.weight)
        self.adapt = Adapter(width, hidden, 0.3)

    @property
    def dimensions(self) -> int:
        return self.token_width

    def forward(self, tokens: Tensor, photo: bool = False) -> Tensor:
        """Squeeze and excitation, with a bit for the domain."""
        x = self.gist(tokens, photo)
        squeezed = pad(self.squeeze(x).relu(), (0, 1), value=float(photo))
        return self.adapt(2 * x * self.excite(squeezed).sigmoid())


class Preservation(Pairing):
    """Cross-entropy on both sides, and on photos the teacher's answer, moved by a `prior`."""

    model: Sake

    def __init__(self, model: Sake, prior: Weight = 0.3) -> None:
        super().__init__(model)
        self.prior = prior
        self.centres = nn.Parameter(torch.zeros(len(model.labels), model.dimensions))
        self.imagenet = nn.Linear(model.dimensions, IMAGENET)

    def prepare(self, data: Dataset) -> None:
        super().prepare(data)
        with self.model.remembering():
            logits = torch.cat(
                [self._ask(x) for _, x in self.model.photo_views(self.gallery.items)]
            )
        sums = logits.new_zeros(len(self.counts), IMAGENET).index_add(0, self.photo_class, logits)
        usual = (sums / self.counts[:, None])[self.photo_class]
        self.taught = (logits + self.prior * usual).softmax(dim=1)

    def _ask(self, seen: Sequence[Any]) -> Tensor:
        return self.model.through(self.model.settings.teacher, (), 0, np.stack(seen))[:, 0].float()

    @torch.no_grad()
    def begin(self, data: Dataset) -> None:
        """The classifier starts at the photos' means, so it does not drag the features about."""
        super().begin(data)
        gists = self.model.gist(self.photos["tokens"], photo=True)
        self.centres.copy_(normalize(self.centres.index_add(0, self.photo_class, gists)))

    def forward(self, examples: Dataset, player: str) -> Tensor:
        batch = self.pairs(examples)
        sketches, photos = self.outputs(batch.rows), self.outputs(batch.kin, photo=True)
        logits = SHARPNESS * normalize(torch.cat([sketches, photos])) @ normalize(self.centres).T
        named = cross_entropy(logits, batch.truth.repeat(2))
        return named + cross_entropy(self.imagenet(photos), self.taught[batch.kin])
