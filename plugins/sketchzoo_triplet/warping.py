"""Bending a sketch and its photo alike, which makes a pair for an object that does not exist."""

import torch
from torch import Tensor
from torch.nn.functional import affine_grid, grid_sample, interpolate

KNOTS = 4
APART = 0.3
"""Each of the two also bends on its own, by this share."""


def warped(first: Tensor, second: Tensor, amount: float) -> tuple[Tensor, ...]:
    """Both are [pairs, channels, size, size]. Half of the pairs are also mirrored."""
    count, size, device = len(first), first.shape[-1], first.device
    matrix = torch.eye(2, 3, device=device).repeat(count, 1, 1)
    matrix[1::2, 0, 0] = -1
    knots = torch.randn(3, count, 2, KNOTS, KNOTS, device=device)
    bends = amount * (knots[0] + APART * knots[1:]).flatten(0, 1)
    with torch.autocast(device.type, enabled=False):
        bends = interpolate(bends, size, mode="bilinear", align_corners=True).permute(0, 2, 3, 1)
        pictures = torch.cat([first, second]).float()
        places = affine_grid(matrix.repeat(2, 1, 1), [*pictures.shape], align_corners=False)
        return grid_sample(pictures, places + bends, align_corners=False).chunk(2)
