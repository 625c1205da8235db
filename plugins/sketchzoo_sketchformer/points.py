"""Points as the tokens of a Transformer that sees the whole sketch."""

import torch
from torch import Tensor, nn

from sketchzoo.nn import StepEmbedding
from sketchzoo.sketch.steps import DRAW, MOVE, PLACE


class PointEmbedding(nn.Module):
    """A point's number, its place from the sketch's centre, and the moves to it and from it."""

    def __init__(self, length: int, width: int) -> None:
        super().__init__()
        self.step, self.onward = StepEmbedding(width), nn.Linear(5, width)
        self.order = nn.Parameter(0.1 * torch.randn(length, width))

    def forward(self, rows: Tensor, actions: Tensor) -> Tensor:
        """`StepInput`'s rows and actions to [sketches, points, width]."""
        place = rows[..., PLACE]  # Padding lies on the first point, so it widens no box.
        place = place - (place.amin(dim=1, keepdim=True) + place.amax(dim=1, keepdim=True)) / 2
        h = self.step(torch.cat([rows[..., MOVE], place, rows[..., PLACE.stop :]], dim=2))
        move, drawing = rows[..., MOVE].roll(-1, 1), (actions == DRAW)[..., None].float()
        onward = torch.cat([move / 4, direction(move) * drawing, drawing], dim=2)
        return h + self.onward(onward) / 2 + self.order[: rows.shape[1]].to(h)


def direction(moves: Tensor) -> Tensor:
    """Nearly unit vectors, which fade out for the shortest moves."""
    return moves / (moves.norm(dim=-1, keepdim=True) + 0.05)
