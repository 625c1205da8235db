"""Drawing step by step, for a whole batch at once."""

from collections.abc import Callable

import torch
from torch import Tensor

from sketchzoo.nn.mixture import PenHead, picked
from sketchzoo.sketch.steps import (
    COLUMNS,
    IN_STROKE,
    JUMP,
    JUMPED,
    MOVE,
    PADDING,
    PLACE,
    SPAN,
    STOP,
)

Memory = list[Tensor]
"""What a decoder keeps of the earlier points. Each tensor has a row for each sketch."""
Decoder = Callable[[Tensor, Tensor, Memory], Tensor]
IDLE = 0.2
"""Finished sketches leave the batch once they are this share of it."""
PEN_POWER = 0.1
"""The pen's action is cooled far less than its move. A lift is unlikely at any one step, so a cold
pen would never lift, and scribble on one spot."""


def unrolled(
    decode: Decoder,
    context: Tensor,
    given: tuple[Tensor, Tensor],
    length: int,
    temperature: float,
    rng: torch.Generator,
) -> tuple[Tensor, Tensor]:
    """Rows and actions, as `StepInput.steps` has them, that go on from the `given` ones.

    Each sketch gains at least one point, and stops at `length`.
    """
    count, known = len(context), given[1].shape[1]
    rows = given[0].new_zeros(count, length, COLUMNS)
    actions = given[1].new_full((count, length), PADDING)
    rows[:, :known], actions[:, :known] = given
    last = (given[1] != PADDING).sum(dim=1) - 1
    batch, stopped = torch.arange(count).to(last), torch.zeros_like(last, dtype=torch.bool)
    memory: Memory = []
    for step in range(length - 1):
        row = rows[batch, step]
        outputs = decode(row[:, None], context, memory)[:, 0]
        logits = PenHead.actions(outputs).clone()
        logits[:, STOP].masked_fill_(step <= last, -torch.inf)
        action = picked(logits, temperature**PEN_POWER, rng)
        move = PenHead.moves(outputs, action).sample(temperature, rng).clamp(-SPAN, SPAN)
        new = (step >= last) & ~stopped
        rows[batch, step + 1] = _after(row, action, move).where(new[:, None], rows[batch, step + 1])
        actions[batch, step] = action.where(new, actions[batch, step])
        stopped |= action == STOP
        if stopped.float().mean() > IDLE:
            going = (~stopped).nonzero()[:, 0]
            batch, last, stopped, context, *memory = (
                each.index_select(0, going) for each in (batch, last, stopped, context, *memory)
            )
        if not len(batch):
            break
    actions[batch[~stopped], -1] = STOP
    return rows, actions


def _after(row: Tensor, action: Tensor, move: Tensor) -> Tensor:
    jumped, following = (action == JUMP)[:, None], torch.empty_like(row)
    following[:, MOVE], following[:, PLACE] = move, row[:, PLACE] + move
    following[:, IN_STROKE], following[:, JUMPED] = (row[:, IN_STROKE] + move) * ~jumped, jumped
    return following
