"""A Transformer that reads the pen's steps so far, and says what comes next."""

import torch
from torch import Tensor, nn

from sketchzoo.nn.mixture import PenHead
from sketchzoo.nn.transformer import CausalBlocks
from sketchzoo.nn.unrolling import Memory
from sketchzoo.sketch.steps import IN_STROKE, JUMPED, MOVE, PLACE

PITCHES = (0.4, 0.75, 1.4, 2.7, 5.0)


class StepEmbedding(nn.Sequential):
    """Each offset also as a direction and a length, and the place also as waves."""

    pitches: Tensor

    def __init__(self, width: int) -> None:
        features = 4 * len(PITCHES) + 15
        super().__init__(
            nn.Linear(features, 2 * width), nn.ReLU(inplace=True), nn.Linear(2 * width, width)
        )
        self.register_buffer("pitches", torch.tensor(PITCHES), persistent=False)

    def forward(self, rows: Tensor) -> Tensor:
        """`StepInput`'s rows to [sketches, points, width]."""
        phases = (rows[..., PLACE, None] * self.pitches).flatten(2)
        parts = [rows[..., PLACE] / 3, phases.sin(), phases.cos(), 2 * rows[..., JUMPED] - 1]
        for offset in (rows[..., MOVE], rows[..., IN_STROKE]):
            length = offset.norm(dim=2, keepdim=True) + 0.05
            parts += [offset / 2, offset / length, length.log() / 2, length / 3]
        return super().forward(torch.cat(parts, dim=2))


class StepDecoder(nn.Module):
    def __init__(self, length: int, width: int, layers: int, components: int) -> None:
        super().__init__()
        self.embed, self.blocks = StepEmbedding(width), CausalBlocks(length, width, layers)
        self.head = PenHead(width, components)

    def forward(self, rows: Tensor, told: Tensor, memory: Memory | None = None) -> Tensor:
        """A `PenHead`'s outputs. `told` and `memory` are those of `CausalBlocks`."""
        return self.head(self.blocks(self.embed(rows), told, memory))
