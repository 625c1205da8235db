"""Making a trained layer wider without changing what it computes (Net2Net, Chen et al., 2016)."""

import torch
from torch import Tensor

UNEVENNESS = 0.5


def widened(tensor: Tensor, factor: int, *, inputs: bool = True, outputs: bool = True) -> Tensor:
    """A weight, a bias or a norm's statistic, for `factor` times as many inputs and outputs.

    Every unit is repeated in place, which keeps heads and concatenations aligned. The weight of a
    repeated input is shared out unevenly among its copies, so that they learn different things.
    """
    if outputs and tensor.ndim:
        tensor = tensor.repeat_interleave(factor, dim=0)
    if inputs and tensor.ndim > 1:
        noise = torch.randn(*tensor.shape, factor).to(tensor) * tensor.std() * UNEVENNESS
        shares = (tensor[..., None] + noise - noise.mean(-1, keepdim=True)) / factor
        tensor = shares.movedim(-1, 2).flatten(1, 2)
    return tensor
