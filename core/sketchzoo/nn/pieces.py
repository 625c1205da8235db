"""Pooling over strokes, and a description of their pieces, for batches of spread points."""

import torch
from einops import rearrange
from torch import Tensor, nn
from torch.nn.functional import embedding, pad

from sketchzoo.nn.segments import Reduction, segment_reduce

OUTLINE, WAVES = 8, 6


def stroke_spans(starts: Tensor) -> tuple[Tensor, Tensor]:
    """The strokes' offsets with all places in one row, and the stroke of each place.

    `starts`, [sketches, places], is true where a stroke begins.
    """
    flat = starts.flatten()
    return pad(flat.nonzero()[:, 0], (0, 1), value=len(flat)), flat.cumsum(0).view_as(starts) - 1


def over_strokes(values: Tensor, starts: Tensor, reduction: Reduction) -> Tensor:
    """[sketches, places, width]: each place gets what its whole stroke has, pooled."""
    offsets, stroke = stroke_spans(starts)
    pooled = segment_reduce(values.flatten(0, 1), offsets, reduction)
    return embedding(stroke, pooled).to(values.dtype)


def moves(points: Tensor, starts: Tensor) -> Tensor:
    """[sketches, points, 6]: the place, the move to it, and whether a stroke starts or ends."""
    step = points.diff(dim=1, prepend=points[:, :1])
    # Most moves are short, so the scale favours those.
    step = step / (step.norm(dim=2, keepdim=True) / 8 + 1e-3).sqrt()
    return torch.cat([points, step, starts[..., None], starts.roll(-1, 1)[..., None]], dim=2)


def _shape(points: Tensor) -> list[Tensor]:
    """[..., points, 2] to where they are, their form at any size, their box and their length."""
    low, high = points.amin(-2), points.amax(-2)
    centre, sides = (low + high) / 2, high - low
    size = sides.amax(-1, keepdim=True) + 0.02
    form = (points - centre[..., None, :]) / size[..., None] * 3
    length = points.diff(dim=-2).norm(dim=-1).sum(-1, keepdim=True)
    pitches = torch.logspace(0.2, 1.1, WAVES, device=points.device)
    phases = (centre[..., None] * pitches).flatten(-2)
    scales = (torch.cat([sides, length], dim=-1) + 0.02).log() / 2 + 0.5
    return [points.flatten(-2), form.flatten(-2), low, high, scales, phases.sin(), phases.cos()]


class PieceEmbedding(nn.Sequential):
    """Each piece's own shape, the shape of its stroke, and its place in the order of drawing."""

    def __init__(self, run: int, width: int) -> None:
        features = 4 * (run + OUTLINE) + 2 * (7 + 4 * WAVES) + 6
        super().__init__(
            nn.Linear(features, 2 * width), nn.ReLU(inplace=True), nn.Linear(2 * width, width)
        )
        self.run = run

    def forward(self, points: Tensor, starts: Tensor) -> Tensor:  # type: ignore[override]
        """Points, [sketches, points, 2], to [sketches, pieces, width]."""
        offsets, stroke = stroke_spans(starts)
        stroke, flat = stroke[:, :: self.run], points.flatten(0, 1)
        first, count = offsets[:-1, None], offsets.diff()[:, None]
        outline = flat[first + (count - 1) * torch.arange(OUTLINE).to(count) // (OUTLINE - 1)]
        step = (flat[first + 1] - flat[first]).norm(dim=2)
        ink = (step * count + 0.02).log() / 2
        chord = (outline[:, -1] - outline[:, 0]).norm(dim=1, keepdim=True) / (step * count + 0.02)
        whole = torch.cat([*_shape(outline), ink, 2 * chord - 1], dim=1)

        place = torch.arange(0, len(flat), self.run).to(stroke).view_as(stroke)
        within = (place + self.run / 2 - first[stroke, 0]) / count[stroke, 0]
        before, after = stroke - stroke[:, :1], stroke[:, -1:] - stroke
        order = [2 * within - 1, before.log1p() - 1, after.log1p() - 1, (before == 0).float()]
        own = rearrange(points, "b (piece point) xy -> b piece point xy", point=self.run)
        return super().forward(torch.cat([*_shape(own), whole[stroke], torch.stack(order, 2)], 2))
