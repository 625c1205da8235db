"""The branch that reads the pen's trace."""

import torch
from einops import rearrange
from torch import Tensor, nn
from torch.nn.functional import pad

from sketchzoo.nn import Block

STRIDE, WINDOW = 4, 8
WAVES = 6


def describe(trace: Tensor) -> Tensor:
    """[sketches, tokens, features]: the shape of each window of samples, and where it lies."""
    xy, starts = trace[..., :2] * 2 - 1, trace[..., 2:]
    moves = pad(xy[:, 1:] - xy[:, :-1], (0, 0, 1, 0))
    drawn = moves * (1 - starts)
    step = drawn.square().sum(-1, keepdim=True).sqrt().mean(1, keepdim=True) + 1e-3
    samples = torch.cat([xy, drawn / step, 2 * moves * starts, 2 * starts], dim=-1)
    # A token has its own four samples, and two on either side.
    samples = pad(samples, (0, 0, STRIDE // 2, STRIDE // 2))
    groups = rearrange(samples, "b (token sample) c -> b token (sample c)", sample=STRIDE)
    centres = rearrange(xy, "b (token sample) c -> b token sample c", sample=STRIDE)[:, :, 2]
    phases = (centres[..., None] * torch.logspace(0.3, 1.3, WAVES, device=xy.device)).flatten(2)
    scale = (step.log() + 3).expand(-1, centres.shape[1], 1)
    return torch.cat([groups[:, :-1], groups[:, 1:], phases.sin(), phases.cos(), scale], dim=-1)


class PenEncoder(nn.Module):
    """A Transformer over windows of the trace."""

    def __init__(self, samples: int, width: int, layers: int) -> None:
        super().__init__()
        self.embed = nn.Sequential(
            nn.Linear(7 * WINDOW + 4 * WAVES + 1, 2 * width),
            nn.ReLU(inplace=True),
            nn.Linear(2 * width, width, bias=False),
        )
        self.order = nn.Parameter(torch.zeros(samples // STRIDE, width))
        self.blocks = nn.Sequential(*(Block(width) for _ in range(layers)))
        self.norm = nn.LayerNorm(width)

    def forward(self, trace: Tensor) -> Tensor:
        """A trace to [sketches, tokens, width]."""
        h = self.embed(describe(trace))
        return self.norm(self.blocks(h + self.order.to(h)))
