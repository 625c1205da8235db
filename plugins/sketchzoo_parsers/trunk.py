"""What both parsers have: a picture, an encoder with three stages, and a way to read a map."""

from typing import Annotated, Any

import numpy as np
import torch
from msgspec import Meta
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn.functional import grid_sample

from sketchzoo import StrokeSeq
from sketchzoo.nn import PictureEncoder
from sketchzoo.sketch import SpreadInput
from sketchzoo.sketch.rendering import inner_side
from sketchzoo.tasks import Blocks, Config, Parser, PartSettings, Width


class InkInput(SpreadInput, frozen=True):
    size: Annotated[int, Meta(ge=16, le=512, multiple_of=16)] = 96
    pen: Annotated[float, Meta(gt=0, le=16)] = 1.25
    """The side of the picture and the width of its lines, in pixels."""


class ParserSettings(PartSettings, frozen=True):
    channels: tuple[Width, Width, Width] = (32, 48, 96)
    blocks: tuple[Blocks, Blocks, Blocks] = (0, 1, 2)
    width: Width = 48


class Trunk(Parser):
    settings: ParserSettings
    preprocessing: InkInput

    def __init__(self, config: Config) -> None:
        super().__init__(config)
        s = self.settings
        self.picture = PictureEncoder(s.channels, s.blocks)
        self.category = nn.Parameter(torch.zeros(len(self.labels), sum(s.channels)))
        self.lateral = nn.ModuleList(nn.Conv2d(each, s.width, 1) for each in s.channels)

    def start_from(self, other: Any) -> None:
        """A recogniser has only the encoder to give."""
        if isinstance(other, Parser):
            super().start_from(other)
        else:
            self.adopt({k: v for k, v in other.state_dict().items() if k.startswith("picture.")})

    def tensors(self, view: StrokeSeq) -> dict[str, NDArray[Any]]:
        """Here the points are on the picture, whose edges are at -1 and 1."""
        size, pen, arrays = self.preprocessing.size, self.preprocessing.pen, super().tensors(view)
        points = arrays["points"] * np.float32(inner_side(size, pen) / size)
        drawn = view.replace(points=(points.reshape(-1, 2) + 1) * (size / 2))
        return {**arrays, "points": points, "picture": drawn.render(size, pen, fit=False).pixels}

    def stages(self, picture: Tensor, category: Tensor) -> list[Tensor]:
        """Maps of `width` channels, at 1/4, 1/8 and 1/16 of the picture's size."""
        told = self.category[category][..., None, None].split(self.settings.channels, dim=1)
        x, maps = self.picture.cells(picture), []
        for stage, bias, lateral in zip(self.picture.stages, told, self.lateral, strict=True):
            x = stage(x)
            x = x + bias.to(x)
            maps.append(lateral(x))
        return maps


def read_at(features: Tensor, points: Tensor) -> Tensor:
    """A map, [sketches, width, rows, columns], at points: [sketches, points, width]."""
    return grid_sample(features.float(), points[:, None], "bilinear", "border", False)[:, :, 0].mT
