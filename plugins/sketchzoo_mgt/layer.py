"""One layer of the Multi-Graph Transformer, on the packed points of a whole batch."""

from torch import Tensor, nn
from torch.nn.functional import linear

from sketchzoo.nn import Derived, neighbour_attention

HEADS = 8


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
        outs = [each.get_parameter("weight") for each in self.out]
        one, two, joint = (merge @ out for merge, out in zip(merges, outs, strict=True))
        # Inside a stroke a node's only global neighbour is itself, so there attention is V · h.
        own = merges[0] + merges[1] + merges[2] + joint @ qkv[2].chunk(3)[2]
        return *qkv, own, one, two, joint, self.feed_forward.weight

    def forward(
        self, h: Tensor, one_hop: Tensor, two_hop: Tensor, joints: Tensor, links: Tensor
    ) -> Tensor:
        """`h` is [nodes, width]. `links` is the global graph among the nodes listed in `joints`."""
        *qkv_hops, qkv_joint, own, merge_one, merge_two, merge_joint, feed = self.derived(
            self, self.fold
        )
        u = linear(self.dropout(h), own, self.merge.bias)
        for project, graph, merge in zip(
            qkv_hops, (one_hop, two_hop), (merge_one, merge_two), strict=True
        ):
            attended = neighbour_attention(linear(h, project), graph, HEADS)
            u.addmm_(self.dropout(attended), merge.to(u).T)

        # `own` counted each joint's own value, so only what attention changes is added.
        qkv = linear(h.index_select(0, joints), qkv_joint)
        change = neighbour_attention(qkv, links, HEADS) - qkv[:, 2 * h.shape[1] :]
        u.index_add_(0, joints, linear(change, merge_joint))

        u = self.merge_norm(u.relu_())
        return self.norm(u + linear(self.dropout(u), feed, self.feed_forward.bias).relu_())
