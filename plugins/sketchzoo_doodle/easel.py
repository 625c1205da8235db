"""The environment: a batch of pages, each with a picture to copy and a pen.

Places are (row, column). An action is a move of up to `REACH` pixels each way: the first `MOVES`
actions travel with the pen up, and the others draw.
"""

from dataclasses import dataclass, fields
from functools import cache
from typing import NamedTuple, Self

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import avg_pool2d

from sketchzoo import StrokeSeq

PEN, REACH = 2.0, 5
MOVES = (2 * REACH + 1) ** 2
NEAR, FAR = 8, 7
"""How far the agent sees from the pen: in pixels, and in cells of each of two coarse maps."""
LOCAL, GLOBAL = 3 * (2 * NEAR + 1) ** 2 + 3, 2 * (2 * FAR + 1) ** 2
MIDDLE = 0.8
"""Darker pixels are the middle of a line. A page is done when ink has touched them all."""
EDGE = 2
"""The pen keeps so far from the edge, whose blank pixels stand for all that lies beyond."""
PATIENCE = 64
"""A page is given up after so many steps in a row that touch nothing new."""
TOUCH, INK, STRAY, LIFT, STEP, UNIT = 0.5, 0.3, 2.0, 6.0, 0.5, 10.0
"""The reward's terms, beside the drop in squared error, and what their sum is divided by."""


class Nib(NamedTuple):
    moves: Tensor
    """[MOVES, 2]"""
    marks: Tensor
    """[MOVES, pixels]: the ink of each move, on a square that reaches one pixel further."""


@cache
def nib(device: torch.device) -> Nib:
    side = 2 * REACH + 3
    moves = np.indices((2 * REACH + 1,) * 2).reshape(2, -1).T - REACH
    lines = StrokeSeq.from_lists(np.stack([0 * moves, moves[:, ::-1]], 1)[:, None] + side / 2)
    marks = lines.render(side, PEN, fit=False).pixels.reshape(MOVES, -1)
    return Nib(torch.tensor(moves, device=device), torch.tensor(marks, device=device))


@dataclass
class Easel:
    reference: Tensor
    """[pages, size, size], with ink as 1."""
    canvas: Tensor
    missing: Tensor
    """True in the middle of the lines that are still to be drawn."""
    coarse: Tensor
    """[pages, 2, cells, cells]: those pixels counted in small and in large cells, with a rim."""
    trail: Tensor
    """How many pixels were missing when the pen was last here."""
    left: Tensor
    """[pages]: how many are now."""
    pen: Tensor
    """[pages, 2]"""
    last: Tensor
    """[pages]: the latest action."""
    idle: Tensor

    @classmethod
    def facing(cls, reference: Tensor) -> Self:
        """Blank pages, with the pen raised over the top left corner."""
        missing = reference > MIDDLE
        left, cells = missing.sum((1, 2)), _cells(missing.shape[1])
        coarse = reference.new_zeros(len(left), 2, *[missing.shape[1] // cells[0] + 2] * 2)
        for level, cell in enumerate(cells):
            counts = avg_pool2d(missing.float(), cell, divisor_override=1)
            coarse[:, level, 1 : counts.shape[1] + 1, 1 : counts.shape[2] + 1] = counts
        return cls(
            reference,
            canvas=torch.zeros_like(reference),
            missing=missing,
            coarse=coarse,
            trail=torch.zeros_like(reference, dtype=torch.int32),
            left=left,
            pen=left.new_full((len(left), 2), EDGE),
            last=torch.full_like(left, MOVES // 2),
            idle=torch.zeros_like(left),
        )

    def __getitem__(self, pages: Tensor) -> Self:
        return type(self)(*(getattr(self, each.name)[pages] for each in fields(self)))

    def __setitem__(self, pages: Tensor, other: Self) -> None:
        for each in fields(self):
            getattr(self, each.name)[pages] = getattr(other, each.name)

    @property
    def nib(self) -> Nib:
        return nib(self.pen.device)

    @property
    def down(self) -> Tensor:
        return self.last >= MOVES

    @property
    def done(self) -> Tensor:
        return (self.left == 0) | (self.idle >= PATIENCE)

    def around(self, reach: int, *planes: Tensor) -> list[Tensor]:
        """[pages, pixels] of each plane: the square with the pen at its centre."""
        places = _square(self.pen, reach, self.canvas.shape[1])
        return [plane.flatten(1).gather(1, places) for plane in planes]

    def seen(self) -> Tensor:
        """[pages, LOCAL + GLOBAL]: all that the agent knows."""
        parts = self.around(NEAR, self.reference, self.canvas, self.missing)
        parts += [self.nib.moves[self.last % MOVES] / REACH, self.down[:, None]]
        size = self.canvas.shape[1]
        for level, cell in enumerate(_cells(size)):
            places = _square(self.pen // cell + 1, FAR, self.coarse.shape[2])
            parts.append(self.coarse[:, level].flatten(1).gather(1, places) > 0)
        return torch.cat([part.float() for part in parts], dim=1)

    def touches(self) -> Tensor:
        """[pages, MOVES]: how many missing pixels each line would touch."""
        [missing] = self.around(REACH + 1, self.missing)
        return missing.float() @ (self.nib.marks > 0).float().T

    def allowed(self) -> Tensor:
        """[pages, actions]. The pen stays on the page, and never comes back with nothing gained."""
        ends = self.pen[:, None] + self.nib.moves
        inside = ((ends >= EDGE) & (ends < self.canvas.shape[1] - EDGE)).all(2)
        new = self.around(REACH, self.trail)[0] != self.left[:, None]
        return torch.cat([inside & new, inside & (new | (self.touches() > 0))], dim=1)

    def rewards(self) -> Tensor:
        """[pages, actions]: what each action would earn now."""
        reference, canvas = self.around(REACH + 1, self.reference, self.canvas)
        marks = self.nib.marks
        after = torch.maximum(canvas[:, None], marks).sub_(reference[:, None]).square_().sum(2)
        drop = (canvas - reference).square().sum(1, keepdim=True) - after
        costs = (INK / PEN + STRAY * (reference == 0)) @ marks.T
        drawing = drop + TOUCH * self.touches() - costs
        travelling = -LIFT * self.down[:, None].expand_as(drawing)
        return (torch.cat([travelling, drawing], dim=1) - STEP) / UNIT

    def step(self, actions: Tensor) -> None:
        size, move = self.canvas.shape[1], actions % MOVES
        places = _flat(spans := _spans(self.pen, REACH + 1, size), size)
        mark = self.nib.marks[move] * (actions >= MOVES)[:, None]
        canvas, missing = self.canvas.flatten(1), self.missing.flatten(1)
        canvas.scatter_(1, places, torch.maximum(canvas.gather(1, places), mark))
        before = missing.gather(1, places)
        missing.scatter_(1, places, before & (mark == 0))
        touched = before & (mark > 0)
        fewer = -touched.float()
        for level, cell in enumerate(_cells(size)):
            cells = _flat(spans // cell + 1, self.coarse.shape[2])
            self.coarse[:, level].flatten(1).scatter_add_(1, cells, fewer)
        self.left, self.idle = self.left - touched.sum(1), (self.idle + 1) * ~touched.any(1)
        self.pen = (self.pen + self.nib.moves[move]).clamp(EDGE, size - EDGE - 1)
        self.trail.flatten(1).scatter_(1, _square(self.pen, 0, size), self.left[:, None].int())
        self.last = actions.clone()


def _cells(size: int) -> tuple[int, int]:
    """The sides of the coarse maps' cells. The larger show the whole page from anywhere on it."""
    return 4, size // (FAR + 1)


def _square(centres: Tensor, reach: int, size: int) -> Tensor:
    """[pages, pixels]: the flat places of a square around each centre."""
    return _flat(_spans(centres, reach, size), size)


def _spans(centres: Tensor, reach: int, size: int) -> Tensor:
    """[pages, 2, side]: that square's rows and columns."""
    offsets = torch.arange(-reach, reach + 1, device=centres.device)
    return (centres[..., None] + offsets).clamp(0, size - 1)


def _flat(spans: Tensor, size: int) -> Tensor:
    return (size * spans[:, 0, :, None] + spans[:, 1, None]).flatten(1)
