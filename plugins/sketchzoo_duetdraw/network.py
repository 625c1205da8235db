"""Duet's pen blocks, made causal."""

import torch
from torch import Tensor, nn

from sketchzoo.nn import Memory, PenHead
from sketchzoo.sketch.steps import IN_STROKE, JUMPED, MOVE, PLACE
from sketchzoo_duet.pen import HEAD_WIDTH, Block

WAVES = 5
FEATURES = 4 * WAVES + 15


def describe(rows: Tensor) -> Tensor:
    """Each offset also as a direction and a length, and the place also as waves."""
    phases = (rows[..., PLACE, None] * torch.logspace(-0.4, 0.7, WAVES).to(rows)).flatten(2)
    parts = [rows[..., PLACE] / 3, phases.sin(), phases.cos(), 2 * rows[..., JUMPED] - 1]
    for offset in (rows[..., MOVE], rows[..., IN_STROKE]):
        length = offset.norm(dim=2, keepdim=True)
        parts += [offset / 2, offset / (length + 0.05), (length + 0.05).log() / 2, length / 3]
    return torch.cat(parts, dim=2)


class PenDecoder(nn.Module):
    def __init__(self, classes: int, length: int, width: int, layers: int, components: int) -> None:
        super().__init__()
        self.embed = nn.Sequential(
            nn.Linear(FEATURES, 2 * width), nn.ReLU(inplace=True), nn.Linear(2 * width, width)
        )
        self.order = nn.Parameter(torch.zeros(length, width))
        self.classes = nn.Parameter(0.1 * torch.randn(classes, layers * width))
        """Each block is told the class anew."""
        slopes = torch.logspace(0, -2, width // HEAD_WIDTH).repeat(layers, 1)
        self.recency = nn.Parameter(-slopes[..., None] * torch.arange(length))
        """[layers, heads, length]: the bias of attending so many points back."""
        self.blocks = nn.ModuleList(Block(width) for _ in range(layers))
        self.norm = nn.LayerNorm(width)
        self.head = PenHead(width, components)

    def forward(self, rows: Tensor, category: Tensor, memory: Memory | None) -> Tensor:
        done = memory[0].shape[2] if memory else 0
        places = torch.arange(done + rows.shape[1], device=rows.device)
        back = places[done:, None] - places
        biases = self.recency[..., back.clamp(min=0)].masked_fill(back < 0, -torch.inf)
        h = self.embed(describe(rows))
        h = h + self.order[places[done:]].to(h)
        told = nn.functional.embedding(category, self.classes).to(h).chunk(len(self.blocks), dim=1)
        kept = []
        for number, block in enumerate(self.blocks):
            assert isinstance(block, Block)
            h = h + 3 * told[number][:, None]
            q, k, v = (each.unflatten(0, (len(h), -1)) for each in block.heads_of(h))
            if memory:
                past = memory[2 * number : 2 * number + 2]
                k, v = (torch.cat(pair, dim=2) for pair in zip(past, (k, v), strict=True))
            kept += [k, v]
            h = block.attending(h, q, k, v, biases[number].to(q))
        if memory is not None:
            memory[:] = kept
        return self.head(self.norm(h))
