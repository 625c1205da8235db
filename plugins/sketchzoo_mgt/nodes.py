"""What MGT shares with its single-graph rivals: points in, layers, and a sum over the points."""

from typing import Annotated, Any

import numpy as np
import torch
from msgspec import Meta
from numpy.typing import NDArray
from torch import Tensor, nn

from sketchzoo import ModelError, StrokeSeq
from sketchzoo.nn import segment_sum
from sketchzoo.sketch import StrokeInput, ragged
from sketchzoo.tasks import Config, Depth, Dropout, Recognizer, Settings
from sketchzoo_mgt.layer import HEADS

POSITIONS = 100
# One table holds the positions, then "the stroke goes on", "the stroke ends" and "padding".
GOES_ON, TABLE_ROWS = POSITIONS, POSITIONS + 3


class NodeSettings(Settings, frozen=True):
    width: Annotated[int, Meta(ge=HEADS, le=4096, multiple_of=HEADS)] = 128
    """The paper's d. A node has three times as many features."""
    layers: Depth = 4
    dropout: Dropout = 0.0


class NodeNetwork(Recognizer):
    settings: NodeSettings
    preprocessing: StrokeInput
    batch_size = 48

    def __init__(self, config: Config) -> None:
        super().__init__(config)
        if self.preprocessing.max_points > POSITIONS:
            raise ModelError(f"bad preprocessing: {config.name} takes at most {POSITIONS} points")
        d, dropout = self.settings.width, self.settings.dropout
        self.coordinates = nn.Linear(2, d, bias=False)
        self.table = nn.Embedding(TABLE_ROWS, d)
        self.layers = nn.ModuleList(self.make_layer() for _ in range(self.settings.layers))
        self.head = nn.Sequential(
            *(nn.Dropout(dropout), nn.Linear(3 * d, 4 * d), nn.ReLU()),
            *(nn.Dropout(dropout), nn.Linear(4 * d, 4 * d), nn.ReLU()),
            nn.Linear(4 * d, len(self.labels)),
        )
        self._initialize()

    @torch.no_grad()
    def _initialize(self) -> None:
        """Coordinates start louder than the table, and positions as waves of many lengths."""
        nn.init.normal_(self.coordinates.weight, std=2.0)
        waves = torch.arange(POSITIONS)[:, None] * torch.logspace(
            0.2, -1.7, self.settings.width // 2
        )
        self.table.weight[:POSITIONS] = torch.cat([waves.sin(), waves.cos()], dim=1)
        self.table.weight *= 0.5
        # The read-out is a sum over some forty points, so the last norm starts small.
        self.layers[-1].get_parameter("norm.weight").fill_(0.1)

    def make_layer(self) -> nn.Module:
        """It takes the nodes and the subclass's own tensors, and ends in a batch `norm`."""
        raise NotImplementedError

    def tensors(self, view: StrokeSeq) -> dict[str, NDArray[Any]]:
        return {
            "points": view.points * np.float32(2 / self.preprocessing.size) - 1,
            "flags": GOES_ON + view.stroke_ends,
            "positions": ragged.positions(view.point_offsets),
            "offsets": view.point_offsets,
        }

    def forward(
        self, points: Tensor, flags: Tensor, positions: Tensor, offsets: Tensor, **graphs: Tensor
    ) -> Tensor:
        """Packed points, [nodes, 2] from -1 to 1 with y down, to logits, [sketches, labels]."""
        xy = self.coordinates(points)
        h = torch.cat([xy, self.table(flags).to(xy), self.table(positions).to(xy)], dim=1)
        for layer in self.layers:
            h = layer(h, **graphs)
        return self.head(segment_sum(h, offsets))
