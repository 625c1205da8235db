"""Multi-head attention over each node's few neighbours, with no n × n matrix."""

from typing import Any

import torch
from einops import rearrange
from numpy.typing import NDArray
from torch import Tensor


def neighbour_attention(qkv: Tensor, neighbours: Tensor, heads: int) -> Tensor:
    """[nodes, 3 × width] of queries, keys and values to [nodes, width].

    `neighbours` is [nodes, degree] with -1 for none, as in `SketchGraph.edges`. The graph must be
    symmetric, and every node must have a neighbour, if only itself.
    """
    exporting = torch.compiler.is_exporting() or torch.jit.is_tracing()
    if qkv.is_cpu and qkv.dtype in (torch.float32, torch.bfloat16) and not exporting:
        return _InPlace.apply(qkv.contiguous(), neighbours.contiguous(), heads)
    return gathered_attention(qkv, neighbours, heads)


def gathered_attention(qkv: Tensor, neighbours: Tensor, heads: int) -> Tensor:
    """The plain form, which copies every node's neighbours. It suits a GPU, and can be exported."""
    query, key, value = rearrange(qkv, "n (qkv h d) -> qkv n h d", qkv=3, h=heads)
    # An empty slot reads its own node. If all read one row, their gradients would queue there.
    own = torch.arange(qkv.shape[0], device=qkv.device)
    slots = neighbours.T.where(neighbours.T >= 0, own).flatten()
    key, value = (
        rearrange(each.index_select(0, slots), "(k n) h d -> k n h d", k=neighbours.shape[1])
        for each in (key, value)
    )
    weights = _softmax((query * key).sum(3, dtype=key.dtype), neighbours, query.shape[-1])
    return (weights.to(value)[..., None] * value).sum(0, dtype=value.dtype).flatten(1)


def _softmax(scores: Tensor, neighbours: Tensor, head_width: int) -> Tensor:
    return (
        (scores * head_width**-0.5).masked_fill(neighbours.T[..., None] < 0, -torch.inf).softmax(0)
    )


class _InPlace(torch.autograd.Function):
    """The same on a CPU, reading neighbours where they lie: copying them costs more than the
    layer's matrix products."""

    @staticmethod
    def forward(ctx: Any, qkv: Tensor, neighbours: Tensor, heads: int) -> Tensor:
        from sketchzoo.nn.kernels import kernels

        width = qkv.shape[1] // 3
        dots, mix = ctx.kernels = kernels(width // heads)
        rows, table = _array(qkv), neighbours.numpy()
        scores = torch.zeros(neighbours.shape[1], len(qkv), heads, dtype=torch.float32)
        dots(scores.numpy(), rows, 0, rows, width, table)
        weights = _softmax(scores, neighbours, width // heads).float().contiguous()
        mixed = qkv.new_empty(len(qkv), width)
        mix(_array(mixed), 0, weights.numpy(), rows, 2 * width, table, False)
        ctx.save_for_backward(qkv, neighbours, weights)
        return mixed

    @staticmethod
    @torch.autograd.function.once_differentiable
    def backward(ctx: Any, d_mixed: Tensor) -> tuple[Tensor, None, None]:
        qkv, neighbours, weights = ctx.saved_tensors
        (dots, mix), width = ctx.kernels, d_mixed.shape[1]
        rows, table, d_rows = _array(qkv), neighbours.numpy(), _array(d_mixed.contiguous())
        d_scores = torch.zeros_like(weights)
        dots(d_scores.numpy(), d_rows, 0, rows, 2 * width, table)
        d_scores *= weights
        d_scores = (d_scores - weights * d_scores.sum(0)) * (width / weights.shape[2]) ** -0.5
        d_qkv = torch.empty_like(qkv)
        mix(_array(d_qkv), 0, d_scores.numpy(), rows, width, table, False)
        mix(_array(d_qkv), width, d_scores.numpy(), rows, 0, table, True)
        mix(_array(d_qkv), 2 * width, weights.numpy(), d_rows, 0, table, True)
        return d_qkv, None, None


def _array(tensor: Tensor) -> NDArray[Any]:
    """numpy has no bfloat16, so the kernels get its bits."""
    tensor = tensor.detach()
    return (tensor.view(torch.uint16) if tensor.dtype == torch.bfloat16 else tensor).numpy()
