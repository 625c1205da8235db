"""The grouper: SketchRNN's auto-encoder, with a feature for each piece."""

from typing import NamedTuple

import torch
from torch import Tensor, nn

from sketchzoo.nn import (
    PieceEmbedding,
    SequenceDecoder,
    SequenceEncoder,
    dense,
    moves,
    over_strokes,
)
from sketchzoo.tasks import Config, Grouper, Settings, Width

COLUMNS = 6


class GrouperSettings(Settings, frozen=True):
    hidden: Width = 96
    """Of the encoder, in each direction. The decoder has twice as much."""
    code: Width = 64
    features: Width = 96


class Reading(NamedTuple):
    affinity: Tensor
    """[sketches, pieces, pieces], as logits."""
    states: Tensor
    """The decoder's, after each point."""
    mean: Tensor
    log_variance: Tensor


class UniversalGrouper(Grouper):
    settings: GrouperSettings

    def __init__(self, config: Config) -> None:
        super().__init__(config)
        s = self.settings
        self.encoder = SequenceEncoder(COLUMNS, s.hidden, 2 * s.code)
        self.decoder = SequenceDecoder(COLUMNS, 2 * s.hidden, s.code)
        self.embed = PieceEmbedding(self.preprocessing.run, s.features)
        self.describe = nn.Sequential(
            dense(4 * s.hidden + s.features, 2 * s.features), nn.Linear(2 * s.features, s.features)
        )
        self.compare = nn.Sequential(
            nn.Linear(s.features, 32), nn.ReLU(inplace=True), nn.Linear(32, 1)
        )

    def forward(self, points: Tensor, starts: Tensor) -> Tensor:
        return self.read(points, starts).affinity

    def read(self, points: Tensor, starts: Tensor) -> Reading:
        run, rows = self.preprocessing.run, moves(points, starts)
        both, seen = self.encoder(rows)
        mean, log_variance = both.float().chunk(2, dim=1)
        noise = torch.randn_like(mean) * (log_variance / 2).exp() if self.training else 0
        states = self.decoder(rows, mean + noise)
        pieces = torch.cat([seen, states], dim=2).unflatten(1, (-1, run)).mean(2)
        f = self.describe(torch.cat([pieces, self.embed(points, starts).to(pieces)], dim=2))
        f = f + over_strokes(f, starts[:, ::run], "mean")
        affinity = self.compare((f[:, :, None] - f[:, None]).abs())[..., 0]
        return Reading(affinity.float(), states, mean, log_variance)
