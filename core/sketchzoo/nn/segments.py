"""Reductions over the segments of a packed batch."""

import torch
from torch import Tensor


def segment_sum(values: Tensor, offsets: Tensor) -> Tensor:
    """[rows, width] -> [segments, width] in float32. Segment i starts at `offsets[i]`."""
    segment = torch.repeat_interleave(offsets.diff(), output_size=len(values))
    totals = values.new_zeros(len(offsets) - 1, values.shape[1], dtype=torch.float32)
    return totals.index_add(0, segment, values.float())
