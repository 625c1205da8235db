"""Doodle2Search (Dey et al., 2019)."""

import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, cosine_similarity, normalize

from sketchzoo.datasets import Dataset
from sketchzoo.nn import (
    WORDS,
    Adapter,
    Sharing,
    SpatialAttention,
    Towers,
    dense,
    squared_distances,
    triplet,
    word_vectors,
)
from sketchzoo.tasks import Config, FrozenMatcher, FrozenSettings, Pairing, Weight, Width


class DoodleSettings(FrozenSettings, frozen=True):
    sharing: Sharing = "heterogeneous"
    hidden: Width = 128
    words: str | None = WORDS
    """The Hub repository whose word vectors shape the space in training."""


class Attended(nn.Module):
    """The gist, which comes first, and a learnt share of the attended cells."""

    def __init__(self, width: int, hidden: int) -> None:
        super().__init__()
        self.attend, self.share = SpatialAttention(width, hidden), nn.Parameter(torch.zeros(()))

    def forward(self, tokens: Tensor) -> Tensor:
        return tokens[:, 0] + self.share * self.attend(tokens[:, 1:]).mean(dim=1)


class Doodle2Search(FrozenMatcher):
    settings: DoodleSettings

    def __init__(self, config: Config) -> None:
        super().__init__(config)
        s, width = self.settings, self.token_width
        self.towers = Towers(Attended(width, s.hidden), Adapter(width, s.hidden, 0.3), s.sharing)

    @property
    def dimensions(self) -> int:
        return self.token_width

    def forward(self, tokens: Tensor, photo: bool = False) -> Tensor:
        cells = self.centred(tokens, photo)[:, 1:]
        return self.towers(torch.cat([self.gist(tokens, photo)[:, None], cells], dim=1), photo)


def reversed_gradient(x: Tensor, strength: float) -> Tensor:
    """The same values, through which the gradient passes times −`strength`."""
    return (1 + strength) * x.detach() - strength * x


class DoodleLoss(Pairing):
    words: Tensor

    def __init__(self, model: Doodle2Search, margin: Weight = 1.0) -> None:
        super().__init__(model)
        self.margin, width = margin, model.dimensions
        self.register_buffer("words", word_vectors(model.labels, model.settings.words))
        self.domain = nn.Sequential(dense(width, 64), dense(64, 64), nn.Linear(64, 1))
        self.meaning = nn.Sequential(dense(width, 300), nn.Linear(300, self.words.shape[1]))

    def forward(self, examples: Dataset, player: str) -> Tensor:
        batch = self.pairs(examples)
        sketches, photos = self.outputs(batch.rows), self.outputs(batch.kin, photo=True)
        apart = squared_distances(normalize(sketches), normalize(photos))
        ranking = triplet(apart.diagonal()[:, None], apart, self.margin, self.rivals(batch))

        both = torch.cat([sketches, photos])
        verdicts = self.domain(reversed_gradient(both, self.progress))[:, 0].float()
        is_photo = (torch.arange(len(both)) >= len(sketches)).to(verdicts)
        domain = binary_cross_entropy_with_logits(verdicts, is_photo)

        # The negative is another example's photo. The decoder learns, and the tower unlearns.
        items = torch.cat([both, reversed_gradient(photos.roll(1, 0), 0.5)])
        likeness = cosine_similarity(self.meaning(items), self.words[batch.truth.repeat(3)])
        return ranking + domain + (1 - likeness).mean() / 2
