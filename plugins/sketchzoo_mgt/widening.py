"""Making a trained MGT wider without changing what it computes (after Net2Net, Chen et al., 2016).

Every unit is repeated in place, which keeps heads and concatenations aligned. The weight of a
repeated input is shared out unevenly among its copies, so that the copies learn different things.
"""

from collections.abc import Mapping

import torch
from torch import Tensor

UNEVENNESS = 0.5


def widen(weights: Mapping[str, Tensor], factor: int) -> dict[str, Tensor]:
    return {name: _widened(name, tensor, factor) for name, tensor in weights.items()}


def _widened(name: str, tensor: Tensor, factor: int) -> Tensor:
    if name == "table.weight":
        return tensor.repeat_interleave(factor, dim=1)
    if tensor.ndim and not name.startswith("head.6."):  # there are no more labels than before
        tensor = tensor.repeat_interleave(factor, dim=0)
    if tensor.ndim == 2 and name != "coordinates.weight":
        noise = torch.randn(*tensor.shape, factor).to(tensor) * tensor.std() * UNEVENNESS
        tensor = ((tensor[..., None] + noise - noise.mean(-1, keepdim=True)) / factor).flatten(1)
    if ".qkv." in name:
        # A score now sums `factor` times as many products, and is divided by only its root.
        tensor[: len(tensor) // 3] /= factor**0.5
    return tensor
