"""Duet with its preprocessing inside the graph, so that no other program has to repeat it."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn.functional import pad

from sketchzoo import StrokeSeq
from sketchzoo.nn import Portable, Segments, redraw
from sketchzoo.sketch.resampling import DWELL


class FromPen(Portable):
    def tensors(self, sketches: StrokeSeq) -> dict[str, NDArray[Any]]:
        points, real = sketches.padded()
        points[~real, 2] = -1
        return {"points": points}

    def forward(self, inputs: Mapping[str, Tensor]) -> Tensor:
        lines, settings = Segments.of(inputs["points"]), self.model.preprocessing
        picture = lines.render(settings.size, settings.pen)
        return self.model(padded_trace(lines, settings.samples), picture).softmax(dim=1)


class FromCanvas(Portable):
    """The picture branch alone. An empty canvas scores 0 for every label."""

    def tensors(self, sketches: StrokeSeq) -> dict[str, NDArray[Any]]:
        """Black on clear, on a canvas whose sides vary, as an exporter needs them to."""
        ink = sketches.render(48 + len(sketches), pen=2).pixels[:, 0]
        pixels = np.pad(ink[..., None] * 255, [(0, 0), (0, 0), (4, 4), (3, 0)])
        return {"pixels": pixels.astype(np.uint8)}

    def forward(self, inputs: Mapping[str, Tensor]) -> Tensor:
        settings = self.model.preprocessing
        picture = redraw(inputs["pixels"], settings.size, settings.pen)
        scores = self.model.picture_head(self.model.look(picture)).softmax(dim=1)
        return scores * (picture.flatten(1).amax(1, keepdim=True) > 0)


def padded_trace(lines: Segments, samples: int) -> Tensor:
    """`pen_trace` for a padded batch."""
    steps = lines.moves.square().sum(2).sqrt() + DWELL * lines.starts
    reached = steps.cumsum(1)
    wanted = reached[:, -1:] * (torch.arange(samples) + 0.5) / samples
    towards = (reached[:, None] < wanted[..., None]).sum(2)
    short = (reached.gather(1, towards) - wanted) / steps.gather(1, towards)
    pairs = towards[..., None].expand(-1, -1, 2)
    xy = lines.ends.gather(1, pairs) - short[..., None] * lines.moves.gather(1, pairs)
    stroke = lines.starts.float().cumsum(1).gather(1, towards)
    return torch.cat([xy, (stroke > pad(stroke[:, :-1], (1, 0))).float()[..., None]], dim=2)
