"""The network of Yu et al. (2016), with its variants as settings."""

from collections.abc import Sequence
from typing import Annotated, Any

import numpy as np
import torch
from einops import rearrange
from msgspec import Meta
from torch import Tensor, nn
from torch.nn.functional import adaptive_avg_pool2d, normalize

from sketchzoo import StrokeSeq
from sketchzoo.nn import PictureEncoder, Sharing, SpatialAttention, Towers
from sketchzoo.sketch.likeness import as_bytes, edges
from sketchzoo.tasks import Arrays, Blocks, Config, Matcher, Model, Settings, Width


class TripletSettings(Settings, frozen=True):
    channels: tuple[Width, Width, Width] = (48, 96, 192)
    blocks: tuple[Blocks, Blocks, Blocks] = (1, 1, 0)
    grid: Annotated[int, Meta(ge=1, le=64)] = 4
    depth: Width = 48
    """A view is described by a map with so many cells a side, and so many values a cell."""
    attention: bool = False
    sharing: Sharing = "siamese"
    edges: bool = True
    """Whether a photo comes as its edge map, or in grey."""


class Describe(nn.Module):
    def __init__(self, s: TripletSettings) -> None:
        super().__init__()
        self.grid, width = s.grid, s.channels[-1]
        self.attend = SpatialAttention(width, width) if s.attention else nn.Identity()
        self.narrow = nn.Linear(width, s.depth)
        self.norm = nn.BatchNorm1d(s.grid**2 * s.depth, affine=False)
        nn.init.orthogonal_(self.narrow.weight)

    def forward(self, features: Tensor) -> Tensor:
        cells = rearrange(adaptive_avg_pool2d(features, self.grid), "b c h w -> b (h w) c")
        return self.norm(self.narrow(self.attend(cells)).flatten(1))


class TripletNetwork(Matcher):
    settings: TripletSettings

    def __init__(self, config: Config) -> None:
        super().__init__(config)
        s = self.settings
        self.towers = Towers(PictureEncoder(s.channels, s.blocks), Describe(s), s.sharing)

    @property
    def dimensions(self) -> int:
        return 2 * self.settings.grid**2 * self.settings.depth

    def start_from(self, other: Model) -> None:
        weights = other.state_dict()
        for side in range(len(self.towers.early)):
            own = f"towers.early.{side}."
            weights |= {k.replace("picture.", own, 1): v for k, v in weights.items()}
        self.adopt(weights)

    def tensors(self, view: StrokeSeq) -> Arrays:
        return {
            "ink": as_bytes(view.render(self.preprocessing.size, self.preprocessing.pen).pixels)
        }

    def photo_tensors(self, seen: Sequence[Any]) -> Arrays:
        squares = np.stack(seen)
        ink = edges(squares) if self.settings.edges else 1 - squares.mean(axis=3) / 255
        return {"ink": as_bytes(ink[:, None])}

    def forward(self, ink: Tensor, photo: bool = False) -> Tensor:
        """[pictures, 1, size, size] with ink as 255, to vectors."""
        return self.towers(ink / 255, photo)

    def encode(self, ink: Tensor, photo: bool = False) -> Tensor:  # type: ignore[override]
        """The vectors of two views, the picture and its mirror image."""
        views = self.towers(torch.cat([ink, ink.flip(3)]) / 255, photo).float()
        return torch.cat(normalize(views).chunk(2), dim=1) / 2**0.5
