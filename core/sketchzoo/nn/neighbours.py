"""Sums over each node's few neighbours."""

from typing import Any

import torch
from torch import Tensor
from torch.nn.functional import embedding_bag, pad


def neighbour_sum(values: Tensor, neighbours: Tensor) -> Tensor:
    """[nodes, width] to the same, over a symmetric graph, [nodes, degree] with -1 for none."""
    if torch.compiler.is_exporting():
        return pad(values, (0, 0, 1, 0))[neighbours + 1].sum(dim=1)
    return _Sum.apply(values, neighbours + 1)


class _Sum(torch.autograd.Function):
    """On a symmetric graph the gradient is the same sum, which is far faster than a scatter."""

    @staticmethod
    def forward(context: Any, values: Tensor, rows: Tensor) -> Tensor:
        context.rows = rows
        return embedding_bag(rows, pad(values.detach(), (0, 0, 1, 0)), mode="sum")

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor, None]:
        return _Sum.apply(gradient, context.rows), None
