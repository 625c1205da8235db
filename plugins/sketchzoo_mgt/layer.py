"""One layer of the Multi-Graph Transformer, on the packed points of a whole batch."""

from collections.abc import Sequence

import torch
from einops import rearrange
from torch import Tensor, nn
from torch.nn.functional import linear, pad

from sketchzoo.nn import Derived

HEADS = 8


def attend(query: Tensor, keys: Sequence[Tensor], values: Sequence[Tensor], edge: Tensor) -> Tensor:
    """Attention of each node over its few neighbours.

    `query`, and each neighbour's key and value, are [nodes, heads, width]. `edge` is
    [nodes, neighbours], and true where that neighbour exists.
    """
    scores = torch.stack([(query * key).sum(dim=-1) for key in keys]) * query.shape[-1] ** -0.5
    weights = scores.masked_fill(~edge.T[..., None], -torch.inf).softmax(dim=0)[..., None]
    mixed = weights[0] * values[0]
    for weight, value in zip(weights[1:], values[1:], strict=True):
        mixed = mixed.addcmul(weight, value)
    return mixed


def heads(qkv: Tensor) -> Sequence[Tensor]:
    return rearrange(qkv, "n (qkv head d) -> n qkv head d", qkv=3, head=HEADS).unbind(1)


def along_strokes(qkv: Tensor, edge: Tensor) -> Tensor:
    """Neighbours in a stroke are neighbours in memory, so they are shifted views, not copies."""
    query, key, value = heads(qkv)
    hops, nodes = edge.shape[1] // 2, len(qkv)
    key, value = (pad(each, (0, 0, 0, 0, hops, hops)) for each in (key, value))
    shifts = [slice(start, start + nodes) for start in range(2 * hops + 1)]
    return attend(query, [key[s] for s in shifts], [value[s] for s in shifts], edge).flatten(1)


def between_strokes(qkv: Tensor, neighbours: Tensor) -> Tensor:
    """What attention adds to a node's own value, for the nodes that start or end a stroke."""
    query, key, value = heads(qkv)
    before, _, after = neighbours.clamp(min=0).unbind(1)
    keys = [key.index_select(0, before), key, key.index_select(0, after)]
    values = [value.index_select(0, before), value, value.index_select(0, after)]
    return (attend(query, keys, values, neighbours >= 0) - value).flatten(1)


class Layer(nn.Module):
    """Three attentions, one per graph, then a merge and a feed-forward step.

    The paper's merge is `M · concat(h + O_g · attention_g(h))`. All of that but the attention is
    linear, so the matrices are multiplied together first: the same function in 11 D² products a
    node rather than 16 D².
    """

    def __init__(self, width: int, dropout: float) -> None:
        super().__init__()
        self.qkv = nn.ModuleList(nn.Linear(width, 3 * width, bias=False) for _ in range(3))
        self.out = nn.ModuleList(nn.Linear(width, width, bias=False) for _ in range(3))
        self.merge = nn.Linear(3 * width, width)
        self.merge_norm = nn.BatchNorm1d(width)
        self.feed_forward = nn.Linear(width, width)
        self.norm = nn.BatchNorm1d(width)
        self.dropout = nn.Dropout(dropout)
        self.derived = Derived()

    def fold(self) -> tuple[Tensor, ...]:
        qkv = [each.get_parameter("weight") for each in self.qkv]
        merges = self.merge.weight.chunk(3, dim=1)
        one, two, joint = (m @ o.weight for m, o in zip(merges, self.out, strict=True))
        # Inside a stroke a node's only global neighbour is itself, so there attention is V · h.
        own = merges[0] + merges[1] + merges[2] + joint @ qkv[2].chunk(3)[2]
        return *qkv, torch.cat([own, one, two], dim=1), joint, self.feed_forward.weight

    def forward(
        self, h: Tensor, one_hop: Tensor, two_hop: Tensor, joints: Tensor, links: Tensor
    ) -> Tensor:
        qkv_one, qkv_two, qkv_joint, merge, merge_joint, feed = self.derived(self, self.fold)
        one = along_strokes(linear(h, qkv_one), one_hop)
        two = along_strokes(linear(h, qkv_two), two_hop)
        joint = between_strokes(linear(h.index_select(0, joints), qkv_joint), links)

        u = linear(self.dropout(torch.cat([h.to(one.dtype), one, two], 1)), merge, self.merge.bias)
        u = u.index_put((joints,), u.index_select(0, joints) + linear(joint, merge_joint))
        u = self.merge_norm(u.relu())
        return self.norm(u + linear(self.dropout(u), feed, self.feed_forward.bias).relu())
