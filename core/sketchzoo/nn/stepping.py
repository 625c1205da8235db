"""The pen's steps as the tokens of a Transformer."""

import torch
from torch import Tensor, nn

from sketchzoo.sketch.steps import IN_STROKE, JUMPED, MOVE, PLACE

WAVES = 5


class StepEmbedding(nn.Sequential):
    """Each offset also as a direction and a length, and the place also as waves."""

    pitches: Tensor

    def __init__(self, width: int) -> None:
        features = 4 * WAVES + 15
        super().__init__(
            nn.Linear(features, 2 * width), nn.ReLU(inplace=True), nn.Linear(2 * width, width)
        )
        self.register_buffer("pitches", torch.logspace(-0.4, 0.7, WAVES), persistent=False)

    def forward(self, rows: Tensor) -> Tensor:
        """`StepInput`'s rows to [sketches, points, width]."""
        phases = (rows[..., PLACE, None] * self.pitches).flatten(2)
        parts = [rows[..., PLACE] / 3, phases.sin(), phases.cos(), 2 * rows[..., JUMPED] - 1]
        for offset in (rows[..., MOVE], rows[..., IN_STROKE]):
            length = offset.norm(dim=2, keepdim=True)
            parts += [offset / 2, offset / (length + 0.05), (length + 0.05).log() / 2, length / 3]
        return super().forward(torch.cat(parts, dim=2))
