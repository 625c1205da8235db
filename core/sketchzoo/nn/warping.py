"""Bending pictures within a training step."""

import torch
from torch import Tensor
from torch.nn.functional import affine_grid, grid_sample, interpolate


def bent(pictures: Tensor, shifts: Tensor) -> Tensor:
    """`shifts`, [pictures, 2, knots, knots], move a grid of knots, by shares of half a side."""
    with torch.autocast(pictures.device.type, enabled=False):
        same = torch.eye(2, 3).to(shifts).expand(len(pictures), -1, -1)
        places = affine_grid(same, [*pictures.shape], align_corners=False)
        shifts = interpolate(shifts, pictures.shape[2:], mode="bilinear", align_corners=True)
        moved = places + shifts.permute(0, 2, 3, 1)
        return grid_sample(pictures.float(), moved, align_corners=False)
