"""Whole episodes, and the strokes that they leave."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from sketchzoo import StrokeSeq
from sketchzoo.sketch.ragged import Indices, Mask
from sketchzoo_doodle.easel import MOVES, Easel

MOST_STEPS = 4096
ROUND = 16
"""Pages that are done are set aside after every so many steps."""
DRAWN, OVER = 1, -1


class Episodes(NamedTuple):
    paths: Indices
    """[pages, 1 + steps, 3]: the pen's row and column, and `DRAWN`, 0 if it was up, or `OVER`."""
    finished: Mask
    """[pages]: whether no ink is missing."""

    @property
    def steps(self) -> Indices:
        return (self.paths[:, 1:, 2] != OVER).sum(1)

    def strokes(self) -> StrokeSeq:
        """In pixels. A page with no line gets a dot where its pen started."""
        drawn = self.paths[..., 2] == DRAWN
        starts = np.roll(drawn, -1, axis=1) & ~drawn
        starts[:, 0] |= ~drawn.any(1)
        kept = starts | drawn
        lengths = np.diff(np.flatnonzero(starts[kept]), append=kept.sum())
        return StrokeSeq.from_lengths(self.paths[kept][:, 1::-1] + 0.5, lengths, starts.sum(1))


def best(values: Tensor, allowed: Tensor) -> Tensor:
    return values.masked_fill(~allowed, -torch.inf).argmax(1)


def play(easel: Easel, policy: Callable[[Easel], Tensor]) -> Episodes:
    """Take the action that `policy` values most, until every page is done."""
    count, left = len(easel.pen), easel.left.clone()
    pages = torch.arange(count, device=left.device)
    rounds = [torch.column_stack([easel.pen, torch.zeros_like(left)])[:, None]]
    while len(pages) and len(rounds) <= MOST_STEPS // ROUND:
        steps = []
        for _ in range(ROUND):
            done = easel.done  # such a page waits, with its pen raised
            easel.step(best(policy(easel), easel.allowed()).masked_fill(done, MOVES // 2))
            steps.append(torch.column_stack([easel.pen, easel.down.long().masked_fill(done, OVER)]))
        rounds.append(left.new_full((count, ROUND, 3), OVER))
        rounds[-1][pages], left[pages] = torch.stack(steps, dim=1), easel.left
        if len(busy := (~easel.done).nonzero()[:, 0]) < len(pages):
            easel, pages = easel[busy], pages[busy]
    return Episodes(torch.cat(rounds, dim=1).cpu().numpy(), (left == 0).cpu().numpy())
