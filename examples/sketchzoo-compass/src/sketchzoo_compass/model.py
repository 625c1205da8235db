"""Compass: a histogram of ink by place and direction, then a small network."""

from typing import Annotated, Any

import numpy as np
import torch
from msgspec import Meta
from numpy.typing import NDArray
from sketchzoo import Raster, StrokeSeq
from sketchzoo.nn import segment_sum
from sketchzoo.sketch import Preprocessing
from sketchzoo.tasks import Config, Recognizer, Settings, Width
from torch import Tensor, nn

Bins = Annotated[int, Meta(ge=2, le=32)]


class EvenSteps(Preprocessing, frozen=True):
    """Strokes in the unit square, cut into short steps. Its fields are stored with the weights."""

    spacing: Annotated[float, Meta(ge=0.005, le=1)] = 0.04

    def __call__(self, sketches: StrokeSeq | Raster) -> StrokeSeq:
        strokes = sketches.trace()
        return strokes.normalize(1).resample(self.spacing)


class CompassSettings(Settings, frozen=True):
    cells: Bins = 6
    """Along each side of the grid."""
    directions: Bins = 6
    width: Width = 256


def shares(places: Tensor, bins: int, *, circular: bool = False) -> Tensor:
    """[points] from 0 to 1 to [points, bins]: each is shared between its two nearest bins."""
    centres = torch.arange(bins, device=places.device)
    distances = (places[:, None] * (bins if circular else bins - 1) - centres).abs()
    if circular:
        distances = torch.minimum(distances, bins - distances)
    return (1 - distances).clamp(min=0)


class Compass(Recognizer):
    settings: CompassSettings
    preprocessing: EvenSteps

    def __init__(self, config: Config) -> None:
        super().__init__(config)
        bins, width = self.settings.cells**2 * self.settings.directions, self.settings.width
        self.head = nn.Sequential(
            nn.LayerNorm(bins),
            nn.Linear(bins, width),
            nn.GELU(),
            nn.Linear(width, len(self.labels)),
        )

    def tensors(self, view: StrokeSeq) -> dict[str, NDArray[Any]]:
        steps = np.diff(view.points, axis=0, prepend=view.points[:1])
        steps[view.stroke_offsets[:-1]] = 0  # the pen is up on the way to a stroke
        return {"middles": view.points - steps / 2, "steps": steps, "offsets": view.point_offsets}

    def forward(self, middles: Tensor, steps: Tensor, offsets: Tensor) -> Tensor:
        """The packed steps of all sketches, each [points, 2], to logits, [sketches, labels]."""
        x, y = (shares(axis, self.settings.cells) for axis in middles.T)
        # Half a turn is no turn, so a stroke counts the same whichever end it was drawn from.
        turns = torch.atan2(steps[:, 1], steps[:, 0]) / torch.pi % 1
        ink = shares(turns, self.settings.directions, circular=True) * steps.norm(dim=1)[:, None]
        votes = x[:, :, None, None] * y[:, None, :, None] * ink[:, None, None, :]
        # Like a root, this keeps a doubled line from counting double, but it is not steep at 0.
        return self.head(torch.log1p(20 * segment_sum(votes.flatten(1), offsets)))
