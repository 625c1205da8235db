"""Duet: one network that reads a sketch both as a picture and as the pen's trace."""

from typing import Annotated, Any

import torch
from einops import rearrange
from msgspec import Meta
from numpy.typing import NDArray
from torch import Tensor, nn

from sketchzoo import Raster, StrokeSeq
from sketchzoo.nn import Portable
from sketchzoo.sketch import Preprocessing
from sketchzoo.tasks import Config, Depth, Recognizer, Settings, Width
from sketchzoo_duet.pen import HEAD_WIDTH, STRIDE, PenEncoder, pen_trace
from sketchzoo_duet.picture import STEM, PictureEncoder
from sketchzoo_duet.portable import FromCanvas, FromPen

Blocks = Annotated[int, Meta(ge=0, le=64)]


class DuetInput(Preprocessing, frozen=True):
    """Strokes centred in the unit square. A picture is traced first."""

    samples: Annotated[int, Meta(ge=STRIDE, le=2048, multiple_of=STRIDE)] = 128
    """How many points of the trace the pen branch reads."""
    size: Annotated[int, Meta(ge=16, le=512, multiple_of=16)] = 64
    pen: Annotated[float, Meta(gt=0, le=16)] = 1.25
    """The side of the picture and the width of its lines, in pixels."""

    def __call__(self, sketches: StrokeSeq | Raster) -> StrokeSeq:
        return sketches.trace().normalize()


class DuetSettings(Settings, frozen=True):
    width: Annotated[int, Meta(ge=HEAD_WIDTH, le=4096, multiple_of=HEAD_WIDTH)] = 160
    layers: Depth = 4
    channels: tuple[Width, Width, Width] = (48, 96, 192)
    blocks: tuple[Blocks, Blocks, Blocks] = (1, 1, 1)
    """The width of each stage of the picture branch, and its number of residual blocks."""
    summary: Width = 384
    """The size of the picture branch's result."""
    features: Width = 768
    """The size of the joint result, from which the labels are read."""


class Duet(Recognizer):
    settings: DuetSettings
    preprocessing: DuetInput
    batch_size = 128

    def __init__(self, config: Config) -> None:
        super().__init__(config)
        s, labels = self.settings, len(self.labels)
        cells = (self.preprocessing.size // (4 * STEM)) ** 2
        self.picture = PictureEncoder(s.channels, s.blocks)
        self.summary = _dense(cells * s.channels[-1], s.summary)
        self.picture_head = nn.Linear(s.summary, labels)
        self.pen = PenEncoder(self.preprocessing.samples, s.width, s.layers)
        self.join = _dense(s.summary + 2 * s.width, s.features)
        self.head = nn.Linear(s.features, labels)

    def tensors(self, view: StrokeSeq) -> dict[str, NDArray[Any]]:
        return {
            "trace": pen_trace(view, self.preprocessing.samples),
            "picture": view.render(self.preprocessing.size, self.preprocessing.pen).pixels,
        }

    def forward(self, trace: Tensor, picture: Tensor) -> Tensor:
        """A trace, [sketches, samples, 3], and a picture, [sketches, 1, size, size], to logits."""
        return self.head(self.encode(trace, picture)[0])

    def encode(self, trace: Tensor, picture: Tensor) -> tuple[Tensor, Tensor]:
        """The joint features, and those of the picture alone."""
        seen, tokens = self.look(picture), self.pen(trace)
        return self.join(torch.cat([seen, tokens.mean(1), tokens.amax(1)], dim=1)), seen

    def look(self, picture: Tensor) -> Tensor:
        """The picture branch's summary."""
        return self.summary(rearrange(self.picture(picture), "b c h w -> b (h w c)"))

    def portable(self) -> dict[str, Portable]:
        return {"pen": FromPen(self), "canvas": FromCanvas(self)}


def _dense(inputs: int, outputs: int) -> nn.Sequential:
    return nn.Sequential(
        nn.Linear(inputs, outputs, bias=False), nn.LayerNorm(outputs), nn.ReLU(inplace=True)
    )
