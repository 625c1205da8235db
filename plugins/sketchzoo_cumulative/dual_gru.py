"""The sequential dual network of Jia et al. (2017), on texture and on shape."""

from typing import Any

import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from sketchzoo import StrokeSeq
from sketchzoo.sketch.prefixes import after_strokes, strokes_drawn
from sketchzoo.sketch.resampling import pen_trace
from sketchzoo.tasks import Config, Width
from sketchzoo_cumulative.growing import Growing, GrowingSettings

SAMPLES, CENTRES, RINGS, SECTORS = 32, 8, 5, 12


def shape_contexts(points: Tensor) -> Tensor:
    """[..., SAMPLES, 2] to [..., CENTRES, bins]: where all points lie, as seen from some of them.

    The bins are log-polar (Belongie et al., 2002), and a point is shared between the nearest ones.
    """
    offsets = points[..., None, :, :] - points[..., :: SAMPLES // CENTRES, None, :]
    distances = offsets.square().sum(-1, keepdim=True).sqrt() + 1e-3
    rings = (1 - (distances.log2() + torch.arange(RINGS, device=points.device)).abs()).relu()
    angles = torch.arange(SECTORS, device=points.device) * (2 * torch.pi / SECTORS)
    cosines = offsets / distances @ torch.stack([angles.cos(), angles.sin()])
    sectors = (cosines - angles[1].cos()).relu() / (1 - angles[1].cos())
    return (rings.mT @ sectors).flatten(-2)


class DualGruSettings(GrowingSettings, frozen=True):
    codes: Width = 128
    """The size of the codebook of shape contexts."""


class DualGru(Growing):
    settings: DualGruSettings

    def __init__(self, config: Config) -> None:
        super().__init__(config)
        s, narrow = self.settings, -(-self.settings.width // 3)
        self.codebook = nn.Linear(RINGS * SECTORS, s.codes)
        self.texture = nn.GRU(s.summary, s.width, batch_first=True)
        self.shape = nn.GRU(s.codes, narrow, batch_first=True)
        self.fusion = nn.GRU(s.width + narrow, s.width, batch_first=True)
        self.step_weights = nn.Parameter(5 * torch.tensor(s.shares, dtype=torch.float32))
        self.head = nn.Linear(s.width, len(self.labels))

    def tensors(self, view: StrokeSeq) -> dict[str, NDArray[Any]]:
        ends = strokes_drawn(view, self.settings.shares)
        points = pen_trace(after_strokes(view, ends.ravel() - 1), SAMPLES)[..., :2]
        return {**super().tensors(view), "points": points.reshape(*ends.shape, SAMPLES, 2)}

    def forward(self, pictures: Tensor, points: Tensor) -> Tensor:
        """Each step's picture, and its points, [sketches, steps, SAMPLES, 2], to logits."""
        coded = self.codebook(shape_contexts(points)).amax(dim=2).relu()
        both = torch.cat([self.texture(self.watch(pictures))[0], self.shape(coded)[0]], dim=2)
        return self.head(self.step_weights.softmax(dim=0) @ self.fusion(both)[0])
