"""The two graphs, as tables of neighbours, and the convolution over such a table."""

import numba
import numpy as np
import torch
from torch import Tensor, nn

from sketchzoo.sketch.ragged import Floats, Indices


def along_strokes(starts: Tensor) -> Tensor:
    """[sketches × points, 2]: the point before and the point after. An end has one twice."""
    starts = starts.flatten()
    point = torch.arange(len(starts), device=starts.device)
    before, after = point - 1, point + 1
    return torch.stack([after.where(starts, before), before.where(starts.roll(-1), after)], dim=1)


@torch.no_grad()
def dilated_nearest(features: Tensor, count: int, dilation: int) -> Tensor:
    """[sketches × points, count]: every `dilation`th of the nearest points, itself first."""
    sketches, points, _ = features.shape
    with torch.autocast(features.device.type, enabled=False):
        x = features.float()
        x = x - x.mean(1, keepdim=True)
        norms = x.square().sum(2, keepdim=True)
        distances = torch.baddbmm(norms + norms.mT, x, x.mT, alpha=-2).relu_()
    # A point's number takes the last bits of its distance, so one plain sort ranks the points.
    mask = (1 << (points - 1).bit_length()) - 1
    keys = distances.view(torch.int32).bitwise_and_(~mask)
    keys |= torch.arange(points).to(keys)
    if keys.is_cpu:
        np.ndarray.sort(keys.numpy())  # many times faster than torch's
    else:
        keys = keys.sort().values
    nearest = keys[..., : count * dilation : dilation].long() & mask
    return (nearest + points * torch.arange(sketches).to(nearest)[:, None, None]).flatten(0, 1)


def neighbour_max(values: Tensor, neighbours: Tensor) -> Tensor:
    """[points, width]: the largest value among each point's neighbours."""
    if not (values.is_cpu and values.requires_grad):
        return values.index_select(0, neighbours.T.flatten()).view(-1, *values.shape).amax(0)
    # The gradient of `amax` would take most of a training step on a CPU.
    winners = _winners(values.detach().float().numpy(), neighbours.numpy())
    return values.float().gather(0, torch.from_numpy(winners)).to(values.dtype)


@numba.njit(cache=True, nogil=True)
def _winners(values: Floats, neighbours: Indices) -> Indices:
    winners, best = np.zeros(values.shape, np.int64), np.empty(values.shape[1], np.float32)
    for point in range(len(values)):
        best[:], winner = -np.inf, winners[point]
        for other in neighbours[point]:
            row = values[other]
            for column in range(len(best)):
                winner[column] = other if row[column] > best[column] else winner[column]
                best[column] = max(best[column], row[column])
    return winners


class EdgeConv(nn.Module):
    """The largest ReLU(A hᵢ + B (hⱼ - hᵢ)) over the neighbours j.

    ReLU keeps order, so the largest B hⱼ is found first, and no edge needs a product of its own.
    """

    def __init__(self, inputs: int, width: int, categories: int) -> None:
        super().__init__()
        self.own, self.other = (nn.Linear(inputs, width, bias=False) for _ in range(2))
        self.bias = nn.Parameter(torch.zeros(categories, width))

    def forward(self, h: Tensor, neighbours: Tensor, category: Tensor) -> Tensor:
        """[sketches, points, inputs] to [sketches, points, width]."""
        other = self.other(h)
        largest = neighbour_max(other.flatten(0, 1), neighbours).view_as(other)
        return (largest - other + self.own(h) + self.bias[category, None].to(other)).relu_()
