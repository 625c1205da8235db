"""The network of Lin et al. (2020)."""

from typing import Any

import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn.functional import pad

from sketchzoo import StrokeSeq
from sketchzoo.nn import Block, BlockWidth, padding_bias
from sketchzoo.sketch.steps import JUMPED, MOVE, PADDING
from sketchzoo.tasks import Config, Depth, Recognizer, Settings
from sketchzoo_sketchbert.filling import GapFiller
from sketchzoo_sketchbert.gaps import POINTS
from sketchzoo_sketchformer.points import PointEmbedding, direction


class BertSettings(Settings, frozen=True):
    width: BlockWidth = 96
    layers: Depth = 3
    shared: bool = False
    """Whether all the layers have the same weights."""


class GapHead(nn.Module):
    """A missing point is moved off the straight line along five directions: x, y, and the pen's
    before, across and after the gap. Thus a smooth join is the same answer at any angle."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.hidden = nn.Linear(2 * width + 12, width)
        self.out = nn.Linear(width, 1 + 5 * (POINTS - 2))
        nn.init.zeros_(self.out.weight)
        nn.init.zeros_(self.out.bias)

    def forward(self, states: Tensor, rows: Tensor, lifts: Tensor) -> tuple[Tensor, Tensor]:
        states, rows = states.flatten(0, 1), rows.flatten(0, 1)
        drawn = rows[:, MOVE] * (1 - rows[:, JUMPED])
        moves = torch.stack([drawn, rows[:, MOVE].roll(-1, 0), drawn.roll(-2, 0)], dim=1)[lifts]
        ways, lengths = direction(moves), moves.norm(dim=2) + 0.05
        with torch.autocast(rows.device.type, enabled=False):
            ends = [states.index_select(0, lifts + step).float() for step in (0, 1)]
            angles = 3 * (ways @ ways.mT).flatten(1)
            outputs = self.out(self.hidden(torch.cat([*ends, angles, lengths.log()], 1)).relu())
            along, plain = outputs[:, 1:].unflatten(1, (POINTS - 2, 5)).split([3, 2], dim=2)
            return outputs[:, 0], (along @ ways + plain) * (lengths[:, 1, None, None] + 0.5) / 8


class SketchBert(Recognizer, GapFiller):
    settings: BertSettings
    validated_on = 1024

    def __init__(self, config: Config) -> None:
        super().__init__(config)
        s = self.settings
        self.embed = PointEmbedding(self.preprocessing.max_points, s.width)
        self.summary = nn.Parameter(0.1 * torch.randn(s.width))
        self.blocks = nn.ModuleList(Block(s.width) for _ in range(1 if s.shared else s.layers))
        self.norm, self.gaps = nn.LayerNorm(s.width), GapHead(s.width)
        self.head = nn.Linear(s.width, len(self.labels))

    def tensors(self, view: StrokeSeq) -> dict[str, NDArray[Any]]:
        return dict(zip(("rows", "actions"), self.preprocessing.steps(view), strict=True))

    def states(self, rows: Tensor, actions: Tensor) -> tuple[Tensor, Tensor]:
        """That of the token for the whole sketch, and those of the points."""
        h = self.embed(rows, actions)
        h = torch.cat([self.summary.to(h).expand(h.shape[0], 1, -1), h], dim=1)
        bias = padding_bias(pad(actions, (1, 0)) != PADDING, h)
        for layer in range(self.settings.layers):
            h = self.blocks[layer % len(self.blocks)](h, bias)
        h = self.norm(h)
        return h[:, 0], h[:, 1:]

    def forward(self, rows: Tensor, actions: Tensor) -> Tensor:
        return self.head(self.states(rows, actions)[0])

    def bridges(self, rows: Tensor, actions: Tensor, lifts: Tensor) -> tuple[Tensor, Tensor]:
        return self.gaps(self.states(rows, actions)[1], rows, lifts)
