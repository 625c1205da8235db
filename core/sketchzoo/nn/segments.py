"""Reductions over the segments of a packed batch."""

import torch
from torch import Tensor


def segment_sum(values: Tensor, offsets: Tensor) -> Tensor:
    """[rows, width] -> [segments, width] in float32. Segment i starts at `offsets[i]`."""
    # Written with only what ONNX has, and with shapes that stay open when it is exported.
    ends = offsets[1:]
    ended = offsets.new_zeros(values.shape[0] + 1).scatter_add(0, ends, torch.ones_like(ends))
    segment = ended[:-1].cumsum(0)[:, None].expand_as(values)
    totals = values.new_zeros(ends.shape[0], values.shape[1], dtype=torch.float32)
    return totals.scatter_add(0, segment, values.float())
