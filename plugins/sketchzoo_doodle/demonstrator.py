"""The rule that the agent first imitates. It sees the whole page, and looks one step ahead."""

import torch
from torch import Tensor

from sketchzoo_doodle.easel import MIDDLE, MOVES, Easel

STRAIGHT, DETOUR, NEVER = 0.15, 0.15, -100.0


def merits(easel: Easel, rewards: Tensor) -> Tensor:
    """[pages, actions], in units of reward.

    On a line, the best stroke is the one that earns most and turns least. When none earns
    anything, the best move is the one that ends nearest to missing ink.
    """
    moves = easel.nib.moves.float()
    reference, missing = easel.around(0, easel.reference, easel.missing)
    directions = moves / moves.norm(dim=1, keepdim=True).clamp(min=1)
    turn = (1 - directions[easel.last % MOVES] @ directions.T) * easel.down[:, None]
    drawing = rewards[:, MOVES:] - STRAIGHT * turn / 2
    drawing = drawing.masked_fill(~easel.down[:, None] & (reference <= MIDDLE), NEVER)

    gaps = (_nearest_missing(easel)[:, None] - moves).norm(dim=2)
    travelling = DETOUR * (gaps.amin(1, keepdim=True) - gaps)
    return torch.cat([travelling.masked_fill(missing, NEVER), drawing], dim=1)


def _nearest_missing(easel: Easel) -> Tensor:
    """[pages, 2], from the pen."""
    size = easel.canvas.shape[1]
    offsets = torch.arange(size, device=easel.pen.device) - easel.pen[..., None]
    rows, columns = offsets.float().square().unbind(1)
    squared = (rows[:, :, None] + columns[:, None]).masked_fill_(~easel.missing, torch.inf)
    place = squared.flatten(1).argmin(1)
    return torch.stack([place // size, place % size], dim=1) - easel.pen
