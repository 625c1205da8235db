"""From a canvas's pixels to a model's picture in plain torch, for graphs that are exported whole.

It stands in for finding the ink, tracing it and rendering it, on drawings with a plain background.
"""

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import conv2d

from sketchzoo.sketch.rendering import inner_side
from sketchzoo.sketch.skeleton import COLUMNS, REMOVABLE, ROWS

GRID, THINNINGS = 160, 10
FAINTEST = 0.25


def redraw(pixels: Tensor, size: int, pen: float) -> Tensor:
    """[sketches, height, width, 4] of RGBA bytes to [sketches, 1, size, size] with ink as 1."""
    lines = _thin(_cropped(_ink(pixels)))
    # Each pixel of a centre line stands for half the way to each of its neighbours.
    halves = _kernel(np.hypot(ROWS, COLUMNS) / 2)
    lengths = (lines * conv2d(lines, halves, padding=1).clamp(min=1))[:, 0]
    (y, x), extent = _places(lines[:, 0])
    scale, reach = inner_side(size, pen) / extent.clamp(min=1), pen / 2 + 0.5
    centres = (torch.arange(size) + 0.5 - size / 2)[:, None]
    down, across = ((1 - (centres - scale * each).abs() / reach).relu() for each in (y, x))
    return (down @ lengths @ across.mT * scale.clamp(min=1 / GRID)).clamp(max=1)[:, None]


def _ink(pixels: Tensor) -> Tensor:
    """1 where a pixel stands out from the colour of the picture's edge."""
    colour, opacity = pixels[..., :3].float(), pixels[..., 3:].float()
    seen = torch.cat([colour * opacity / 255, opacity], dim=-1)
    edge = torch.cat([seen[:, 0], seen[:, -1], seen[:, :, 0], seen[:, :, -1]], dim=1)
    # The edge's pixel that is nearest to its mean, so that ink on the edge changes nothing.
    nearest = (edge - edge.mean(1, keepdim=True)).abs().sum(2, keepdim=True).argmin(1, keepdim=True)
    paper = edge.gather(1, nearest.expand(-1, -1, 4))
    contrast = (seen - paper[:, None]).abs().amax(dim=-1)
    return (contrast > FAINTEST * contrast.amax(dim=(1, 2), keepdim=True)).float()


def _places(ink: Tensor) -> tuple[list[Tensor], Tensor]:
    """Each row's and column's distance from the centre of the ink's box, and its longer side."""
    places, sides = [], []
    for used in (ink.amax(2), ink.amax(1)):
        index = torch.arange(used.shape[1]).float()
        high = (used * index).amax(1)[:, None, None]
        low = index[-1] - (used * (index[-1] - index)).amax(1)[:, None, None]
        places.append(index - (low + high) / 2)
        sides.append(high - low)
    return places, torch.maximum(*sides)


def _cropped(ink: Tensor) -> Tensor:
    """[sketches, 1, GRID, GRID]. Any ink marks a cell, or hairlines would vanish."""
    (y, x), extent = _places(ink)
    cell = (extent.clamp(min=0) + 1) / (GRID - 2)
    centres = (torch.arange(GRID) + 0.5 - GRID / 2)[:, None] * cell
    down, across = (((centres - each).abs() < (cell + 1) / 2).float() for each in (y, x))
    return (down @ ink @ across.mT).clamp(max=1)[:, None]


def _thin(ink: Tensor) -> Tensor:
    bits, kept = _kernel(2.0 ** np.arange(8)), torch.tensor(~REMOVABLE).float()
    for table in [*kept] * THINNINGS:
        ink = ink * table[conv2d(ink, bits, padding=1).round().long()]
    return ink


def _kernel(around: np.ndarray) -> Tensor:
    kernel = np.zeros((1, 1, 3, 3), np.float32)
    kernel[0, 0, ROWS + 1, COLUMNS + 1] = around
    return torch.tensor(kernel)
