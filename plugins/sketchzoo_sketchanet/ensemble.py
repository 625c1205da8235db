"""Sketch-a-Nets at several levels of detail."""

from typing import Annotated, Any

import torch
from msgspec import Meta
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn.functional import interpolate

from sketchzoo import StrokeSeq
from sketchzoo.tasks import Config, Recognizer
from sketchzoo_sketchanet.model import SIZE, Net, NetSettings, PenInput

Scales = Annotated[tuple[Annotated[float, Meta(ge=0.05, le=1)], ...], Meta(min_length=1)]


class EnsembleSettings(NetSettings, frozen=True):
    scales: Scales = (1, 0.875, 0.75, 0.5, 0.25)
    """Each member's picture is shrunk by its scale, and enlarged again."""


class Ensemble(Recognizer):
    settings: EnsembleSettings
    preprocessing: PenInput
    batch_size = 32

    def __init__(self, config: Config) -> None:
        super().__init__(config)
        s, labels = self.settings, len(self.labels)
        self.members = nn.ModuleList(Net(s) for _ in s.scales)
        self.heads = nn.ModuleList(nn.Linear(s.hidden, labels) for _ in s.scales)
        self.fusion = nn.Linear(len(s.scales) * s.hidden, labels)

    def tensors(self, view: StrokeSeq) -> dict[str, NDArray[Any]]:
        return {"picture": self.preprocessing.pixels(view, self.settings.channels)}

    def forward(self, picture: Tensor) -> Tensor:
        """[sketches, channels, 225, 225] with ink as 1, to logits."""
        return self.fusion(self.features(picture))

    def features(self, picture: Tensor) -> Tensor:
        """Layer 7 of each member, side by side."""
        pairs = zip(self.members, self.settings.scales, strict=True)
        return torch.cat([net(_blurred(picture, scale)) for net, scale in pairs], dim=1)

    def votes(self, features: Tensor) -> list[Tensor]:
        """Each member's own logits."""
        parts = features.split(self.settings.hidden, dim=1)
        return [head(part) for head, part in zip(self.heads, parts, strict=True)]


def _blurred(picture: Tensor, scale: float) -> Tensor:
    if scale == 1:
        return picture
    small = interpolate(picture, round(SIZE * scale), mode="bilinear")
    return interpolate(small, SIZE, mode="bilinear")
