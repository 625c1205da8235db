"""SketchSegNet, and Stroke-RNN, which reads each stroke on its own."""

from typing import Literal

import torch
from torch import Tensor, nn

from sketchzoo.nn import PartHead, SequenceDecoder, SequenceEncoder, dense, moves, stroke_spans
from sketchzoo.tasks import Config, PartSettings, Segmenter, Width

COLUMNS, CATEGORY_WIDTH = 6, 26
STROKE_POINTS = 16


class SegNetSettings(PartSettings, frozen=True):
    hidden: Width = 256
    """Of the encoder, in each direction. The decoder has twice as much."""
    code: Width = 128
    shared: bool = True
    """Whether the LSTMs are told the category. The first SketchSegNet learns one at a time."""
    unit: Literal["point", "stroke"] = "point"


class SketchSegNet(Segmenter):
    settings: SegNetSettings

    def __init__(self, config: Config) -> None:
        super().__init__(config)
        s = self.settings
        told = CATEGORY_WIDTH * s.shared
        self.category = nn.Parameter(0.5 * torch.randn(len(self.labels), told))
        self.encoder = SequenceEncoder(COLUMNS + told, s.hidden, s.code)
        if s.unit == "point":
            self.decoder = SequenceDecoder(COLUMNS + told, 2 * s.hidden, s.code)
        else:
            self.labeller = nn.Sequential(
                dense(s.code, 2 * s.hidden), dense(2 * s.hidden, 2 * s.hidden)
            )
        self.head = PartHead(2 * s.hidden, self.part_counts)

    def forward(self, points: Tensor, starts: Tensor, category: Tensor) -> Tensor:
        if self.settings.unit == "stroke":
            return self.head(self._by_stroke(points, starts, category), category)
        rows = self._rows(points, starts, category)
        return self.head(self.decoder(rows, self.encoder(rows)[0]), category)

    def _rows(self, points: Tensor, starts: Tensor, category: Tensor) -> Tensor:
        told = self.category[category, None].expand(-1, points.shape[1], -1)
        return torch.cat([moves(points, starts), told], dim=2)

    def _by_stroke(self, points: Tensor, starts: Tensor, category: Tensor) -> Tensor:
        offsets, stroke = stroke_spans(starts)
        steps = torch.arange(STROKE_POINTS).to(offsets)
        chosen = offsets[:-1, None] + (offsets.diff()[:, None] - 1) * steps // (STROKE_POINTS - 1)
        owner = offsets[:-1] // points.shape[1]
        rows = self._rows(
            points.flatten(0, 1)[chosen], steps.expand_as(chosen) == 0, category[owner]
        )
        return self.labeller(self.encoder(rows)[0])[stroke]
