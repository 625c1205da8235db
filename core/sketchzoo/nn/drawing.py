"""Normalising and rendering strokes in plain torch, for graphs that are exported whole."""

from typing import NamedTuple, Self

import torch
from torch import Tensor
from torch.nn.functional import pad

from sketchzoo.sketch.rendering import inner_side


class Segments(NamedTuple):
    """For each point of a padded batch, the line that leads to it, in the unit square."""

    ends: Tensor
    """[sketches, points, 2]"""
    moves: Tensor
    """[sketches, points, 2], which are 0 where a stroke starts and for padding."""
    starts: Tensor
    """[sketches, points]: true for the first point of a stroke."""

    @classmethod
    def of(cls, points: Tensor) -> Self:
        """From rows of x, y and 1 where the pen then lifts, 0 where it does not, -1 for padding."""
        real = points[..., 2] >= 0
        starts = pad(points[:, :-1, 2], (1, 0), value=1) != 0
        xy = torch.where(real[..., None], points[..., :2], points[:, :1, :2])
        xy = xy - xy.amin(1, keepdim=True)
        sides = xy.amax(1, keepdim=True)
        extent = sides.amax(2, keepdim=True)
        xy = (xy - sides / 2) / torch.where(extent > 0, extent, 1) + 0.5
        moves = pad(xy[:, 1:] - xy[:, :-1], (0, 0, 1, 0))
        return cls(xy, moves * (real & ~starts)[..., None], starts & real)

    def render(self, size: int, pen: float) -> Tensor:
        """As `StrokeSeq.render`, but measuring from every pixel to every segment."""
        inner = inner_side(size, pen)
        centres = torch.arange(size, device=self.ends.device) + 0.5 - (size - inner) / 2
        x, y = (centres - inner * self.ends[..., None]).unbind(2)
        x, y = x[:, :, None, :], y[:, :, :, None]
        dx, dy = (-inner * self.moves)[..., None, None].unbind(2)
        inverse = 1 / (dx * dx + dy * dy).clamp(min=1e-6)
        along = (x * (dx * inverse) + y * (dy * inverse)).clamp(0, 1)
        squared = (x - along * dx).square() + (y - along * dy).square()
        return (pen / 2 + 0.5 - squared.amin(1, keepdim=True).sqrt()).clamp(0, 1)
