"""Transformer blocks, for reading a whole sequence and for writing one."""

from typing import Annotated

import torch
from einops import rearrange
from msgspec import Meta
from torch import Tensor, nn
from torch.nn.functional import pad, scaled_dot_product_attention

from sketchzoo.nn.unrolling import Memory

HEAD_WIDTH = 32
BlockWidth = Annotated[int, Meta(ge=HEAD_WIDTH, le=4096, multiple_of=HEAD_WIDTH)]
GROWTH = 16
"""The keys and values that are kept get room for so many more tokens at a time."""


class Block(nn.Module):
    """A pre-norm Transformer block."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.heads = max(width // HEAD_WIDTH, 1)
        self.attention_norm = nn.LayerNorm(width)
        self.qkv = nn.Linear(width, 3 * width, bias=False)
        self.out = nn.Linear(width, width, bias=False)
        self.feed_forward = nn.Sequential(
            nn.LayerNorm(width),
            nn.Linear(width, 4 * width, bias=False),
            nn.ReLU(inplace=True),
            nn.Linear(4 * width, width, bias=False),
        )

    def forward(self, h: Tensor, bias: Tensor | None = None) -> Tensor:
        """`bias`, [sketches × heads, tokens, tokens], is added to the logits of the attention."""
        qkv = self.qkv(self.attention_norm(h))
        q, k, v = rearrange(qkv, "b n (qkv head d) -> qkv (b head) n d", qkv=3, head=self.heads)
        # For so few tokens, plain products train much faster on a CPU than fused attention.
        logits = q @ k.mT * q.shape[-1] ** -0.5
        attended = (logits if bias is None else logits + bias).softmax(dim=-1) @ v
        return self.mixed(h, rearrange(attended, "(b head) n d -> b n (head d)", head=self.heads))

    def step(self, h: Tensor, bias: Tensor, kept: Tensor) -> Tensor:
        """One more token. Its key and value go last in `kept`, [sketches, 2, heads, tokens, d]."""
        qkv = self.qkv(self.attention_norm(h[:, 0])).unflatten(1, (3, self.heads, -1))
        kept[:, :, :, -1] = qkv[:, 1:]
        keys, values = kept.unbind(1)
        attended = scaled_dot_product_attention(qkv[:, 0, :, None], keys, values, bias[None])
        return self.mixed(h, attended.flatten(1)[:, None])

    def mixed(self, h: Tensor, attended: Tensor) -> Tensor:
        h = h + self.out(attended)
        return h + self.feed_forward(h)


def padding_bias(real: Tensor, h: Tensor) -> Tensor:
    """A `Block`'s `bias` for `h` that hides the tokens that are not `real`, [sketches, tokens]."""
    hidden = torch.where(real, 0.0, -torch.inf)[:, None]
    return hidden.repeat_interleave(h.shape[2] // HEAD_WIDTH, dim=0)


class CausalBlocks(nn.Module):
    """Blocks in which a token sees its place and the tokens before it, and then a norm."""

    def __init__(self, length: int, width: int, layers: int) -> None:
        super().__init__()
        self.order = nn.Parameter(torch.zeros(length, width))
        slopes = torch.logspace(0, -2, width // HEAD_WIDTH).repeat(layers, 1)
        self.recency = nn.Parameter(-slopes[..., None] * torch.arange(length))
        """[layers, heads, length]: the bias of attending so many tokens back."""
        self.blocks = nn.ModuleList(Block(width) for _ in range(layers))
        self.norm = nn.LayerNorm(width)

    def forward(self, h: Tensor, told: Tensor, memory: Memory | None = None) -> Tensor:
        """Tokens, [sketches, tokens, width]. `told`, [sketches, layers × width], is added to them
        before each block. With `memory`, a call takes one token, which follows the last call's."""
        done = memory[0].shape[1] if memory else 0
        h = h + self.order[done : done + h.shape[1]].to(h)
        if memory is not None:
            self._make_room(memory, h, done)
        places = torch.arange(done + h.shape[1], device=h.device)
        back = places[done:, None] - places
        biases = self.recency[..., back.clamp(min=0)].masked_fill(back < 0, -torch.inf).to(h)
        for number, news in enumerate(told.to(h)[:, None].chunk(len(self.blocks), dim=2)):
            block, bias, h = self.blocks[number], biases[number], h + news
            assert isinstance(block, Block)
            if memory:
                h = block.step(h, bias, memory[1 + number][:, :, :, : len(places)])
            else:
                h = block(h, bias.repeat(len(h), 1, 1))
        return self.norm(h)

    def _make_room(self, memory: Memory, h: Tensor, done: int) -> None:
        """The first tensor is empty, and as long as the tokens so far. Each block then has its
        keys and values, [sketches, 2, heads, room, features]."""
        if not memory:
            shape = len(h), 2, h.shape[2] // HEAD_WIDTH, 0, HEAD_WIDTH
            memory[:] = [h.new_zeros(shape)] * (1 + len(self.blocks))
        memory[0] = h.new_zeros(len(h), done + 1, 0)
        if done % GROWTH == 0:
            memory[1:] = [pad(kept, (0, 0, 0, GROWTH)) for kept in memory[1:]]
