"""Bending pictures, at random or to fit others."""

import torch
from torch import Tensor
from torch.nn.functional import affine_grid, grid_sample, interpolate

FITTED_AT, STEPS, STIFFNESS = 32, 25, 0.3
KNOTS = (2, 4, 7)


def bent(pictures: Tensor, shifts: Tensor, beyond: str = "zeros") -> Tensor:
    """`shifts`, [pictures, 2, knots, knots], move a grid of knots, by shares of half a side."""
    with torch.autocast(pictures.device.type, enabled=False):
        same = torch.eye(2, 3).to(shifts).expand(len(pictures), -1, -1)
        places = affine_grid(same, [*pictures.shape], align_corners=False)
        shifts = interpolate(shifts, pictures.shape[2:], mode="bilinear", align_corners=True)
        moved = places + shifts.permute(0, 2, 3, 1)
        return grid_sample(pictures.float(), moved, padding_mode=beyond, align_corners=False)


def aligning(moving: Tensor, fixed: Tensor, cluttered: bool = False) -> Tensor:
    """The smooth shifts by which `bent(moving)` is most like `fixed`, from coarse to fine.

    If `moving` is `cluttered`, whatever it has beside `fixed` hardly counts.
    """
    moving, fixed = (interpolate(x.float(), FITTED_AT, mode="area") for x in (moving, fixed))
    weights = 0.1 + fixed if cluttered else 1
    shifts = moving.new_zeros(len(moving), 2, 2, 2)
    with torch.enable_grad():
        for count in KNOTS:
            shifts = interpolate(shifts.detach(), count, mode="bilinear", align_corners=True)
            optimizer = torch.optim.Adam([shifts.requires_grad_()], 0.04 / count)
            for _ in range(STEPS):
                folds = sum(shifts.diff(2, dim=axis).square().sum() for axis in (2, 3))
                unlike = (weights * (bent(moving, shifts) - fixed).square()).mean((1, 2, 3)).sum()
                [shifts.grad] = torch.autograd.grad(unlike + STIFFNESS * folds / count**2, shifts)
                optimizer.step()
    return shifts.detach()
