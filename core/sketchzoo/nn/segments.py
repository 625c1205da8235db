"""Reductions over the segments of a packed batch."""

import logging
from collections.abc import Callable
from functools import cache
from importlib.util import find_spec
from typing import Literal

import torch
from torch import Tensor

Reduction = Literal["sum", "mean", "max"]


def segment_reduce(values: Tensor, offsets: Tensor, reduction: Reduction) -> Tensor:
    """[rows, width] -> [segments, width] in float32, through torch-scatter if it is installed."""
    if (segment_csr := _scatter()) is not None:
        return segment_csr(values.float(), offsets, reduce=reduction)
    return torch.segment_reduce(values.float(), reduction, offsets=offsets, unsafe=True)


@cache
def _scatter() -> Callable[..., Tensor] | None:
    if find_spec("torch_scatter") is None:
        return None
    try:
        from torch_scatter import segment_csr
    except (ImportError, OSError, RuntimeError) as error:  # it was built for another torch
        logging.getLogger(__name__).warning("torch-scatter is not used; build it again (%s)", error)
        return None
    return segment_csr


def segment_sum(values: Tensor, offsets: Tensor) -> Tensor:
    """[rows, width] -> [segments, width] in float32. Segment i starts at `offsets[i]`."""
    # Written with only what ONNX has, and with shapes that stay open when it is exported.
    ends = offsets[1:]
    ended = offsets.new_zeros(values.shape[0] + 1).scatter_add(0, ends, torch.ones_like(ends))
    segment = ended[:-1].cumsum(0)[:, None].expand_as(values)
    totals = values.new_zeros(ends.shape[0], values.shape[1], dtype=torch.float32)
    return totals.scatter_add(0, segment, values.float())
