"""The encoder and the decoder."""

import torch
from torch import Tensor, nn
from torch.nn.functional import layer_norm, pad

from sketchzoo.nn import Block, CausalBlocks, Memory, PenHead, StepEmbedding, padding_bias
from sketchzoo.sketch.steps import JUMPED, PADDING, PLACE
from sketchzoo_sketchformer.points import PointEmbedding, direction

NOTES = 4
"""How many learnt values of each point go into the outline."""


class Encoder(nn.Module):
    def __init__(self, length: int, width: int, layers: int) -> None:
        super().__init__()
        self.length, self.embed = length, PointEmbedding(length, width)
        self.blocks = nn.ModuleList(Block(width) for _ in range(layers))
        self.norm = nn.LayerNorm(width)
        self.attention = nn.Sequential(
            nn.Linear(width, 2 * width), nn.Tanh(), nn.Linear(2 * width, 1, bias=False)
        )
        self.notes = nn.Linear(width, NOTES)
        self.flatten = nn.Linear(length * (NOTES + 4), width)

    def forward(self, rows: Tensor, actions: Tensor) -> tuple[Tensor, Tensor]:
        """The embedding, [sketches, width], and the states that it was pooled from."""
        h, real = self.embed(rows, actions), actions != PADDING
        bias = padding_bias(real, h)
        for block in self.blocks:
            h = block(h, bias)
        h = self.norm(h)
        weights = self.attention(h).float().masked_fill(~real[..., None], -torch.inf).softmax(dim=1)
        return layer_norm((weights * h).sum(dim=1), h.shape[2:]), h

    def code(self, rows: Tensor, actions: Tensor) -> Tensor:
        """[sketches, 2 × width]: the embedding, and then the outline."""
        embedding, h = self(rows, actions)
        real = (actions != PADDING)[..., None].float()
        table = torch.cat([rows[..., PLACE] / 2, rows[..., JUMPED], real, self.notes(h)], dim=2)
        table = pad(table * real, (0, 0, 0, self.length - table.shape[1]))
        with torch.autocast(rows.device.type, enabled=False):
            return torch.cat([embedding, self.flatten(table.flatten(1))], dim=1)


class Decoder(nn.Module):
    """Its context is a code, then a vector for the class, and last the code's blur."""

    def __init__(self, length: int, width: int, layers: int, components: int) -> None:
        super().__init__()
        self.sizes = [2 * width, layers * width, 1]
        self.expand = nn.Linear(2 * width, length * 5)
        self.tell = nn.Linear(2 * width, layers * width)
        self.embed = StepEmbedding(width)
        self.guide = nn.Sequential(
            nn.Linear(9, 2 * width), nn.ReLU(inplace=True), nn.Linear(2 * width, width)
        )
        self.blocks, self.head = CausalBlocks(length, width, layers), PenHead(width, components)

    def plan(self, context: Tensor) -> Tensor:
        """[sketches, length, 5]: from the code alone, each next place and the action's logits."""
        with torch.autocast(context.device.type, enabled=False):
            return self.expand(context[:, : self.sizes[0]]).unflatten(1, (-1, 5))

    def forward(self, rows: Tensor, context: Tensor, memory: Memory | None) -> Tensor:
        """`memory` holds the rest of the plan, and then what the blocks keep."""
        code, category, blur = context.split(self.sizes, dim=1)
        plan, *kept = memory or [self.plan(context)]
        place, action = plan[:, : rows.shape[1]].split([2, 3], dim=2)
        move, blur = place - rows[..., PLACE], blur[:, None].expand(-1, rows.shape[1], -1)
        guide = torch.cat(
            [move, direction(move), 3 * action.softmax(2), blur, blur.log() / 2], dim=2
        )
        h, told = self.embed(rows) + self.guide(guide), self.tell(code) / 4 + 3 * category
        if memory is None:
            return self.head(self.blocks(h, told))
        outputs = self.head(self.blocks(h, told, kept))
        memory[:] = [plan[:, 1:], *kept]
        return outputs
