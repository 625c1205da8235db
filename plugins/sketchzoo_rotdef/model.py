"""A picture branch and a point branch, whose joined features a linear layer reads."""

from typing import Any

import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from sketchzoo import StrokeSeq
from sketchzoo.nn import PictureEncoder, Windows, dense, flat
from sketchzoo.sketch import SequenceInput
from sketchzoo.tasks import Config, Recognizer, Settings, Width

SIZE, PEN, GRID = 64, 1.25, 2


class RotDefSettings(Settings, frozen=True):
    channels: tuple[Width, Width, Width] = (32, 64, 128)
    filters: Width = 16
    hidden: Width = 384
    """The point branch's filters of each width, and the size of its result."""


class RotDef(Recognizer):
    settings: RotDefSettings
    preprocessing: SequenceInput

    def __init__(self, config: Config) -> None:
        super().__init__(config)
        s = self.settings
        self.sizes = GRID**2 * s.channels[-1], s.hidden
        self.picture = nn.Sequential(
            PictureEncoder(s.channels, (0, 1, 0)), nn.AdaptiveAvgPool2d(GRID)
        )
        windows = Windows(self.preprocessing.columns, s.filters)
        self.points = nn.Sequential(windows, dense(windows.outputs, s.hidden))
        self.standard = nn.BatchNorm1d(sum(self.sizes), affine=False)
        self.probe = nn.Linear(sum(self.sizes), len(self.labels))

    def tensors(self, view: StrokeSeq) -> dict[str, NDArray[Any]]:
        return {"picture": view.render(SIZE, PEN).pixels, "rows": self.preprocessing.rows(view)}

    def branches(self, picture: Tensor, rows: Tensor) -> list[Tensor]:
        return [flat(self.picture(picture)), self.points(rows)]

    def forward(self, picture: Tensor, rows: Tensor) -> Tensor:
        """A picture, [sketches, 1, 64, 64], and the rows of its points, to logits."""
        return self.probe(self.standard(torch.cat(self.branches(picture, rows), dim=1)))
