"""The three kinds of layer. Each maps the packed points of a batch, [nodes, width], to the same."""

from einops import rearrange
from torch import Tensor, nn
from torch.nn.functional import scaled_dot_product_attention

from sketchzoo.nn import neighbour_attention, neighbour_sum
from sketchzoo_mgt.layer import HEADS


class Convolution(nn.Module):
    def __init__(self, width: int, dropout: float) -> None:
        super().__init__()
        self.own, self.others = nn.Linear(width, width), nn.Linear(width, width)
        self.dropout, self.norm = nn.Dropout(dropout), nn.BatchNorm1d(width)

    def forward(self, h: Tensor, graph: Tensor) -> Tensor:
        change = self.own(h) + neighbour_sum(self.others(h), graph)
        return self.norm(h + self.dropout(change.relu_()))


class Attention(nn.Module):
    def __init__(self, width: int, dropout: float) -> None:
        super().__init__()
        self.qkv = nn.Linear(width, 3 * width, bias=False)
        self.out = nn.Linear(width, width, bias=False)
        self.dropout, self.norm = nn.Dropout(dropout), nn.BatchNorm1d(width)


class GraphAttention(Attention):
    def forward(self, h: Tensor, graph: Tensor) -> Tensor:
        attended = neighbour_attention(self.qkv(self.dropout(h)), graph, HEADS)
        return self.norm((h + self.out(attended)).relu_())


class FullAttention(Attention):
    def __init__(self, width: int, dropout: float) -> None:
        super().__init__(width, dropout)
        self.attention_norm, self.feed_forward = nn.BatchNorm1d(width), nn.Linear(width, width)

    def forward(self, h: Tensor, table: Tensor, cells: Tensor) -> Tensor:
        """`table` has a row of nodes for each sketch, padded with -1. `cells` is the way back."""
        qkv = self.qkv(self.dropout(h))[table]
        q, k, v = rearrange(qkv, "b n (qkv head d) -> qkv b head n d", qkv=3, head=HEADS)
        attended = scaled_dot_product_attention(q, k, v, table[:, None, None] >= 0)
        attended = rearrange(attended, "b head n d -> (b n) (head d)")[cells]
        u = self.attention_norm(h + self.out(attended))
        return self.norm(u + self.feed_forward(self.dropout(u)).relu_())
