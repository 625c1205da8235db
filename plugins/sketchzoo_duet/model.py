"""Duet: one network that reads a sketch both as a picture and as the pen's trace."""

from typing import Annotated, Any

import torch
from msgspec import Meta
from numpy.typing import NDArray
from torch import Tensor, nn

from sketchzoo import StrokeSeq
from sketchzoo.nn import BlockWidth, Portable, dense
from sketchzoo.sketch import DrawnInput
from sketchzoo.sketch.resampling import pen_trace
from sketchzoo.tasks import Config, Depth, Embedder, PictureRecognizer, PictureSettings, Width
from sketchzoo_duet.pen import STRIDE, PenEncoder
from sketchzoo_duet.portable import FromCanvas, FromPen


class DuetInput(DrawnInput, frozen=True):
    samples: Annotated[int, Meta(ge=STRIDE, le=2048, multiple_of=STRIDE)] = 128
    """How many points of the trace the pen branch reads."""


class DuetSettings(PictureSettings, frozen=True):
    width: BlockWidth = 160
    layers: Depth = 4
    features: Width = 768
    """The size of the joint result, from which the labels are read."""


class Duet(PictureRecognizer, Embedder):
    settings: DuetSettings
    preprocessing: DuetInput
    few = 1

    def __init__(self, config: Config) -> None:
        super().__init__(config)
        s, labels = self.settings, len(self.labels)
        self.picture_head = nn.Linear(s.summary, labels)
        self.pen = PenEncoder(self.preprocessing.samples, s.width, s.layers)
        self.join = dense(s.summary + 2 * s.width, s.features)
        self.head = nn.Linear(s.features, labels)

    def tensors(self, view: StrokeSeq) -> dict[str, NDArray[Any]]:
        return {"trace": pen_trace(view, self.preprocessing.samples), **super().tensors(view)}

    def forward(self, trace: Tensor, picture: Tensor) -> Tensor:
        """A trace, [sketches, samples, 3], and a picture, [sketches, 1, size, size], to logits."""
        return self.decide(self.look(picture), self.follow(trace))

    @property
    def dimensions(self) -> int:
        return self.settings.features

    def encode(self, **inputs: Tensor) -> Tensor:
        """The joint features, which tell a copy of a sketch from others of its class."""
        return self.with_features(**inputs)[1]

    def decide(self, seen: Tensor, followed: Tensor) -> Tensor:
        """The summaries of the two branches to logits."""
        return self.head(self.join(torch.cat([seen, followed], dim=1)))

    def follow(self, trace: Tensor) -> Tensor:
        """The pen branch's summary."""
        tokens = self.pen(trace)
        return torch.cat([tokens.mean(1), tokens.amax(1)], dim=1)

    def portable(self) -> dict[str, Portable]:
        return {"pen": FromPen(self), "canvas": FromCanvas(self)}
