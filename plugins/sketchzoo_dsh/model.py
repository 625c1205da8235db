"""The semi-heterogeneous network of Liu et al. (2017)."""

from collections.abc import Sequence
from typing import Annotated, Any

import cv2
import numpy as np
import torch
from msgspec import Meta
from torch import Tensor, nn

from sketchzoo import StrokeSeq
from sketchzoo.nn import WORDS, PictureEncoder, Towers, dense, flat
from sketchzoo.sketch.likeness import as_bytes, edges
from sketchzoo.tasks import (
    Arrays,
    Bits,
    Blocks,
    Config,
    FrozenMatcher,
    FrozenSettings,
    Hasher,
    Model,
    Width,
)

SIDE, PEN, CELLS = 48, 1.1, 9


class DshSettings(FrozenSettings, frozen=True):
    channels: tuple[Width, Width, Width] = (32, 48, 96)
    blocks: tuple[Blocks, Blocks, Blocks] = (0, 1, 1)
    hidden: Width = 512
    lengths: Annotated[tuple[Bits, ...], Meta(min_length=1)] = (32, 64, 128)
    words: str | None = WORDS
    """The Hub repository whose word vectors shape the codes in training."""


class DeepSketchHashing(FrozenMatcher, Hasher):
    settings: DshSettings

    def __init__(self, config: Config) -> None:
        super().__init__(config)
        s = self.settings
        self.picture = PictureEncoder(s.channels, s.blocks)
        self.summary = dense(CELLS * s.channels[-1], s.hidden // 4)
        fuse = nn.Sequential(nn.Dropout(0.3), dense(self.token_width + s.hidden // 4, s.hidden))
        code = nn.Sequential(nn.Dropout(0.3), nn.Linear(s.hidden, self.dimensions))
        self.towers = Towers(fuse, code, "semi-heterogeneous")

    @property
    def lengths(self) -> tuple[int, ...]:
        return self.settings.lengths

    def start_from(self, other: Model) -> None:
        own = isinstance(other, DeepSketchHashing)
        self.adopt({k: v for k, v in other.state_dict().items() if own or "picture." in k})

    def tensors(self, view: StrokeSeq) -> Arrays:
        return {**super().tensors(view), "lines": as_bytes(view.render(SIDE, PEN).pixels)}

    def photo_tensors(self, seen: Sequence[Any]) -> Arrays:
        small = np.stack([cv2.resize(x, (SIDE, SIDE), interpolation=cv2.INTER_AREA) for x in seen])
        return {**super().photo_tensors(seen), "lines": as_bytes(edges(small)[:, None])}

    def forward(self, tokens: Tensor, lines: Tensor, photo: bool = False) -> Tensor:
        """`lines`, [pictures, 1, 48, 48] with ink as 255, are a sketch or a photo's contours."""
        drawn = self.summary(flat(self.picture(lines / 255)))
        return self.towers(torch.cat([self.gist(tokens, photo), drawn], dim=1), photo).tanh()
