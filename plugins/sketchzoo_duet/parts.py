"""Duet's segmenter: its pen blocks on the pieces of strokes, and Duet itself to name the object."""

from typing import TYPE_CHECKING

import numpy as np
import torch
from einops import rearrange
from torch import Tensor, nn

from sketchzoo.nn import HEAD_WIDTH, Block, BlockWidth, PartHead, PieceEmbedding, over_strokes
from sketchzoo.tasks import (
    Config,
    Depth,
    Marked,
    Model,
    PartSettings,
    Segmenter,
)
from sketchzoo_duet.held import Recognition
from sketchzoo_duet.model import Duet

if TYPE_CHECKING:
    from sketchzoo.datasets import Dataset

FAVOUR = 20.0
"""A category with parts is chosen unless another label is this many times as likely."""
RELATIONS = 9


class PartsSettings(PartSettings, frozen=True):
    width: BlockWidth = 96
    layers: Depth = 5
    recognition: Recognition | None = None


def relations(points: Tensor, starts: Tensor, run: int) -> Tensor:
    """[sketches, pieces, pieces, RELATIONS]: how each piece lies to each other one."""
    pieces = torch.view_as_complex(points.contiguous()).unflatten(1, (-1, run))
    centres, first, last = pieces.mean(2), pieces[..., 0], pieces[..., -1]
    stroke = starts[:, ::run].cumsum(1)
    apart, later = centres[:, None] - centres[..., None], stroke[:, None] - stroke[..., None]
    gaps = [(a[:, None] - b[..., None]).abs() for a in (first, last) for b in (first, last)]
    closest = torch.minimum(torch.minimum(*gaps[:2]), torch.minimum(*gaps[2:]))
    near = [(distance + 0.02).log() / 2 + 0.5 for distance in (apart.abs(), closest)]
    order = [(later == step).float() for step in (-1, 0, 1)]
    return torch.stack(
        [apart.real, apart.imag, apart.real.abs(), apart.imag.abs(), *near, *order], 3
    )


class DuetParts(Segmenter):
    settings: PartsSettings
    batch_size = 256
    few = 1

    def __init__(self, config: Config) -> None:
        super().__init__(config)
        s = self.settings
        self.recognizer = s.recognition.built(config) if s.recognition else None
        self.embed = PieceEmbedding(self.preprocessing.run, s.width)
        self.category = nn.Parameter(0.3 * torch.randn(len(self.labels), s.width))
        heads = s.width // HEAD_WIDTH
        self.relate = nn.Sequential(
            nn.Linear(RELATIONS, 16), nn.ReLU(inplace=True), nn.Linear(16, heads * s.layers)
        )
        self.blocks = nn.ModuleList(Block(s.width) for _ in range(s.layers))
        self.norm = nn.LayerNorm(s.width)
        self.head = PartHead(2 * s.width, self.part_counts)

    @classmethod
    def suited(cls, config: Config, data: Dataset, start: Config | None) -> Config:
        config = super().suited(config, data, start)
        if start is None or start.architecture not in ("duet", config.architecture):
            return config
        recognition, sizes = Recognition.fields_from(start), {"width": start.settings["width"]}
        return config.replace(settings={**sizes, **config.settings, "recognition": recognition})

    def start_from(self, other: Model) -> None:
        if not isinstance(other, Duet) or self.recognizer is None:
            super().start_from(other)
            return
        self.recognizer.load_state_dict(other.state_dict())
        self.adopt(other.pen.blocks.state_dict(prefix="blocks."))

    def forward(self, points: Tensor, starts: Tensor, category: Tensor) -> Tensor:
        run = self.preprocessing.run
        h = self.embed(points, starts)
        h = h + self.category[category, None].to(h)
        biases = rearrange(
            self.relate(relations(points, starts, run)),
            "b i j (layer head) -> layer (b head) i j",
            layer=len(self.blocks),
        )
        for block, bias in zip(self.blocks, biases, strict=True):
            h = block(h, bias)
        h = self.norm(h)
        return self.head(torch.cat([h, over_strokes(h, starts[:, ::run], "mean")], dim=2), category)

    def recognize(self, given: Marked) -> list[str]:
        """A label that Duet knows is believed. Duet must know all the categories by name."""
        if self.recognizer is None or len(self.labels) == 1:
            return super().recognize(given)
        if ((own := self.recognizer.find_labels(self.labels)) < 0).any():
            return super().recognize(given)
        self.recognizer.precision = self.precision
        logits, names = (
            self.recognizer.answer(given.strokes),
            np.array(self.recognizer.labels, object),
        )
        logits[:, own] += np.log(FAVOUR)
        names[own] = self.labels
        labels = () if given.strokes.label is None else given.strokes.label
        stated = self.recognizer.find_labels([label or "" for label in labels] or [""])
        return names[np.where(stated < 0, logits.argmax(1), stated)].tolist()
