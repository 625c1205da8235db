"""Fields of directions on a grid. A vector points from root to tip, and is 0 where no hair is.

A volume is [3, depth, height, width], with the nearest cells first. Its view is [2, height, width].
"""

from dataclasses import dataclass
from functools import lru_cache

import numba
import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import affine_grid, grid_sample, normalize

from sketchzoo.sketch.ragged import Reals
from sketchzoo_hair import bust
from sketchzoo_hair.strands import evenly

FULL = 0.5
"""A cell with a longer vector than this holds hair."""
SPARSE = 3e-4
"""A cell holds hair if the strands in it are this long together, in cells for each strand."""


@dataclass(frozen=True)
class Grid:
    """The page's whole height, and five sevenths of its width."""

    grain: int = 8

    @property
    def shape(self) -> tuple[int, int, int]:
        return 5 * self.grain, 7 * self.grain, 5 * self.grain

    @property
    def cell(self) -> float:
        return bust.SIDE / self.shape[1]

    @property
    def corner(self) -> Reals:
        """The middle of the first cell."""
        half = self.shape[0] * self.cell / 2
        return np.array([-half, bust.TOP, -half], np.float32) + self.cell / 2

    def cells(self, points: Reals) -> Reals:
        """From metres, in two dimensions or three."""
        return (points - self.corner[: points.shape[-1]]) / self.cell

    def metres(self, cells: Reals) -> Reals:
        return cells * self.cell + self.corner[: cells.shape[-1]]

    def axis(self, number: int) -> Reals:
        return self.corner[number] + self.cell * np.arange(self.shape[number], dtype=np.float32)

    def volume(self, strands: Reals) -> Reals:
        """The mean direction of the strands in each cell."""
        sums = _gathered(self.cells(evenly(strands, 64)), np.zeros((*self.shape, 4), np.float32))
        field = bust.unit(sums[..., :3]) * (sums[..., 3:] > SPARSE * len(strands))
        return np.ascontiguousarray(np.moveaxis(field, 3, 0))

    def depth(self, turn: float) -> Tensor:
        """[height, width]: how many cells lie before the turned bust."""
        return torch.from_numpy(_depth(self, turn))


@lru_cache(maxsize=512)
def _depth(grid: Grid, turn: float) -> Reals:
    z = bust.seen(turn, grid.axis(0), grid.axis(1))[0]
    return ((z - grid.corner[2]) / grid.cell + 0.5).clip(0, grid.shape[0])


@numba.njit(cache=True, nogil=True)
def _gathered(strands: Reals, sums: Reals) -> Reals:
    """Each step and its length, shared among the eight cells around it."""
    depth, height, width, _ = sums.shape
    for strand in strands:
        for at in range(len(strand) - 1):
            x, y, z = strand[at, 0], strand[at, 1], strand[at, 2]
            dx, dy, dz = strand[at + 1, 0] - x, strand[at + 1, 1] - y, strand[at + 1, 2] - z
            step = dx, dy, dz, np.float32(np.sqrt(dx * dx + dy * dy + dz * dz))
            for layer in range(max(int(z), 0), min(int(z) + 2, depth)):
                for row in range(max(int(y), 0), min(int(y) + 2, height)):
                    for column in range(max(int(x), 0), min(int(x) + 2, width)):
                        share = max(1 - abs(z - layer), 0) * max(1 - abs(y - row), 0)
                        share *= max(1 - abs(x - column), 0)
                        for channel in range(4):
                            sums[layer, row, column, channel] += share * step[channel]
    return sums


def fullness(fields: Tensor) -> Tensor:
    """The length of each vector, for a batch of volumes or views."""
    return fields.square().sum(dim=1, keepdim=True).sqrt()


def turned(volumes: Tensor, turns: list[float]) -> Tensor:
    """A batch of volumes, each turned with its vectors by so many degrees."""
    if not any(turns):
        return volumes
    with torch.autocast(volumes.device.type, enabled=False):
        rotations = torch.from_numpy(np.stack([*map(bust.rotation, turns)])).to(volumes)
        back = torch.nn.functional.pad(rotations.mT, (0, 1))
        places = affine_grid(back, [*volumes.shape], align_corners=False)
        moved = grid_sample(volumes, places, align_corners=False)
        return (rotations @ moved.flatten(2)).view_as(volumes)


def before(depth: Tensor, layers: int) -> Tensor:
    """[volumes, 1, depth, height, width]: the cells that the bust does not hide."""
    return torch.arange(layers, device=depth.device)[:, None, None] + 0.5 < depth[:, :, None]


def front(volumes: Tensor, depth: Tensor) -> tuple[Tensor, Tensor]:
    """The layer of the nearest hair at each pixel, and whether there is any before the bust."""
    showing = (fullness(volumes) > FULL) & before(depth, volumes.shape[2])
    found, layer = showing.max(dim=2)
    return layer, found


def projected(volumes: Tensor, layer: Tensor) -> Tensor:
    """The directions at these layers, as the viewer sees them."""
    return normalize(volumes[:, :2].take_along_dim(layer[:, :, None], dim=2)[:, :, 0], eps=1e-3)


def viewed(volumes: Tensor, depth: Tensor) -> Tensor:
    layer, found = front(volumes, depth)
    return projected(volumes, layer) * found


def degrees(made: Tensor, true: Tensor) -> Tensor:
    """For each field, the mean angle between the two where both have hair."""
    both = (fullness(made) > FULL) & (fullness(true) > FULL)
    cosines = (normalize(made) * normalize(true)).sum(dim=1, keepdim=True).clamp(-1, 1)
    return (cosines.acos().rad2deg() * both).flatten(1).sum(1) / both.flatten(1).sum(1)


def overlap(made: Tensor, true: Tensor) -> Tensor:
    """For each field, the intersection over union of the cells with hair."""
    a, b = ((fullness(each) > FULL).flatten(1) for each in (made, true))
    return (a & b).sum(1) / (a | b).sum(1).clamp(min=1)
