"""A-Net, S-Net and the Transformer over both."""

from typing import Annotated, Any, Literal

import torch
from einops import rearrange
from msgspec import Meta
from numpy.typing import NDArray
from torch import Tensor, nn

from sketchzoo import StrokeSeq
from sketchzoo.nn import dense, flat
from sketchzoo.sketch.resampling import pen_trace
from sketchzoo.tasks import Config, CrossEntropy, Depth, PictureRecognizer, PictureSettings

POINTS, HEADS = 128, 4


class HybridSettings(PictureSettings, frozen=True):
    width: Annotated[int, Meta(ge=HEADS, le=4096, multiple_of=HEADS)] = 128
    layers: Depth = 2
    """The size of the Transformer."""
    branches: Literal["both", "appearance", "shape"] = "both"
    """Whose tokens it reads."""


class Hybrid(PictureRecognizer):
    settings: HybridSettings

    def __init__(self, config: Config) -> None:
        super().__init__(config)
        s, w = self.settings, self.settings.width
        self.points = nn.Sequential(dense(2, w // 2), dense(w // 2, w), nn.Linear(w, w))
        self.cell_token = nn.Linear(s.channels[-1], w)
        self.summary_token = nn.Linear(s.summary, w)
        self.shape_token = dense(w, w)
        self.places = nn.Parameter(0.02 * torch.randn(self.cells, w))
        self.transformer = nn.Sequential()
        for _ in range(s.layers):
            layer = nn.TransformerEncoderLayer(w, HEADS, 2 * w, batch_first=True, norm_first=True)
            self.transformer.append(layer)
        self.norm = nn.LayerNorm(w)
        self.head = nn.Linear(w, len(self.labels))

    def tensors(self, view: StrokeSeq) -> dict[str, NDArray[Any]]:
        return {**super().tensors(view), "points": 2 * pen_trace(view, POINTS)[..., :2] - 1}

    def tokens(self, picture: Tensor, points: Tensor) -> list[Tensor]:
        """[sketches, tokens, width] for each branch, with its summary first."""
        found = []
        if self.settings.branches != "shape":
            features = self.picture(picture)
            cells = self.cell_token(rearrange(features, "b c h w -> b (h w) c")) + self.places
            summary = self.summary_token(self.summary(flat(features)))
            found.append(torch.cat([summary[:, None], cells], dim=1))
        if self.settings.branches != "appearance":
            found.append(self.shape_token(self.points(points).amax(dim=1, keepdim=True)))
        return found

    def forward(self, picture: Tensor, points: Tensor) -> Tensor:
        """A picture, and points along its lines, [sketches, POINTS, 2] from -1 to 1, to logits."""
        return self.decide(self.transformer(torch.cat(self.tokens(picture, points), dim=1)))

    def decide(self, tokens: Tensor) -> Tensor:
        return self.head(self.norm(tokens[:, 0]))


class Branches(CrossEntropy):
    """Each branch learns to answer alone, from its summary."""

    model: Hybrid

    def heads(self, inputs: dict[str, Tensor]) -> list[tuple[float, Tensor]]:
        return [(1.0, self.model.decide(tokens)) for tokens in self.model.tokens(**inputs)]
