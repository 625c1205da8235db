"""What both models do alike: any picture in, tile by tile, and a picture of its size out."""

from collections.abc import Iterator
from itertools import product
from typing import Annotated, Any, ClassVar, NamedTuple

import cv2
import numpy as np
from msgspec import Meta
from numpy.random import Generator
from numpy.typing import NDArray
from torch import Tensor

from sketchzoo import InputError, Raster, StrokeSeq
from sketchzoo.datasets import Dataset
from sketchzoo.sketch import Preprocessing, traced
from sketchzoo.sketch.ragged import Floats, Mask
from sketchzoo.sketch.rendering import inner_side
from sketchzoo.tasks import Config, Depth, Observations, Settings, Translator, Width
from sketchzoo_cleanup.network import STRIDE, Hourglass
from sketchzoo_cleanup.scoring import SIDE, f_score, matches

FAINTEST = 0.1
"""Fainter ink than this is left out of the result."""
BOLD = 3
PALE = 0.15
"""Ink as dark as this counts as a line, however dark the rest is."""


class PageInput(Preprocessing, frozen=True):
    """A picture keeps its size. Strokes are drawn."""

    size: Annotated[int, Meta(ge=16, le=4096)] = 384
    pen: Annotated[float, Meta(gt=0, le=16)] = 1.5
    widest: Annotated[float, Meta(ge=2, le=1000)] = 4.0
    """A picture whose lines are wider than this is reduced for the network, and enlarged again."""

    def __call__(self, sketches: StrokeSeq | Raster) -> Raster:
        if isinstance(sketches, StrokeSeq):
            lines = sketches.render(self.size, self.pen)
            return lines.replace(pixels=np.maximum(lines.pixels, self.dots(sketches)))
        pixels = sketches.pixels
        ink = pixels if pixels.shape[1] == 1 else pixels.max(axis=1, keepdims=True)
        low, high = ink.min(axis=(1, 2, 3)), ink.max(axis=(1, 2, 3))
        if not (fine := (low >= 0) & (high <= 1)).all():
            raise InputError("a pixel is no ink from 0 to 1", record=int(fine.argmin()))
        return sketches.replace(pixels=ink)

    def dots(self, sketches: StrokeSeq) -> Floats:
        """The dots alone, drawn boldly, since the network takes a speck for the paper's grain."""
        side = inner_side(self.size, self.pen)
        placed = sketches.normalize(side)
        is_dot = (placed.stroke_lengths() < BOLD * self.pen)[placed.stroke_of_point, None]
        points = np.where(is_dot, placed.points + (self.size - side) / 2, -self.size)
        return placed.replace(points=points).render(self.size, BOLD * self.pen, fit=False).pixels


class HourglassSettings(Settings, frozen=True):
    channels: tuple[Width, Width, Width] = (24, 48, 96)
    depths: tuple[Depth, Depth, Depth] = (1, 2, 5)
    """The width at each scale, and its layers after the first."""


class Pairs(NamedTuple):
    """Each is [pairs, side, side]."""

    given: Floats
    wanted: Floats
    counted: Mask
    """Where the result is judged."""


class Cleaner(Translator):
    settings: HourglassSettings
    preprocessing: PageInput
    metric: ClassVar[str]
    rival: ClassVar[str]
    batch_size = 16
    validated_on = 64
    tile = 768
    """The side of the part of a picture that is made at a time. It changes no result."""

    def __init__(self, config: Config) -> None:
        super().__init__(config)
        self.network = Hourglass(self.settings.channels, self.settings.depths)

    def pairs(self, sketches: StrokeSeq, side: int, whole: bool, rng: Generator) -> Pairs:
        """What it learns from: whole drawings, or a patch of each."""
        raise NotImplementedError

    def rivals(self, given: Floats) -> Iterator[Mask]:
        """The lines that a filter makes of these pictures, at each of several settings."""
        raise NotImplementedError

    def observe(self, examples: Dataset) -> Observations:
        """On pairs that are made from the examples, the same ones each time."""
        rng, own, rivals = np.random.default_rng(0), [], []
        for start in range(0, len(examples), self.batch_size):
            sketches = traced(examples[start : start + self.batch_size].sketches)
            given, wanted, counted = self.pairs(sketches, SIDE, True, rng)
            made = self.translated(Raster(given[:, None])).pixels[:, 0] > 0.5
            own.append(matches(made, wanted > 0.5, counted))
            rivals.append(
                np.stack([matches(x, wanted > 0.5, counted) for x in self.rivals(given)], 1)
            )
        return {"own": np.concatenate(own), "rivals": np.concatenate(rivals)}

    def score(self, observations: Observations) -> dict[str, float]:
        """The filter has whichever of its settings suits these very pairs best."""
        best = max(map(f_score, observations["rivals"].swapaxes(0, 1)))
        return {self.metric: f_score(observations["own"]), f"{self.metric}, {self.rival}": best}

    def tensors(self, view: Raster) -> dict[str, NDArray[Any]]:
        return {"picture": view.pixels}

    def forward(self, picture: Tensor) -> Tensor:
        """[pictures, 1, height, width] with ink as 1, both multiples of 8, to the same."""
        ink = self.network(picture).float().sigmoid()
        return ((ink - FAINTEST) / (1 - 2 * FAINTEST)).clamp(0, 1)

    def translated(self, view: Raster) -> Raster:
        pixels = np.empty(view.pixels.shape, np.float32)
        for (given,), (result,) in zip(view.pixels, pixels, strict=True):
            if (scale := self.preprocessing.widest / line_width(given)) >= 1:
                self._tile_by_tile(given, result)
                continue
            size = [max(round(side * scale), 1) for side in given.shape[::-1]]
            small = np.asarray(cv2.resize(given, size, interpolation=cv2.INTER_AREA), np.float32)
            self._tile_by_tile(small, made := np.empty_like(small))
            cv2.resize(made, given.shape[::-1], result, interpolation=cv2.INTER_LINEAR)
        return view.replace(pixels=pixels.clip(0, 1, out=pixels))

    def _tile_by_tile(self, given: Floats, result: Floats) -> None:
        """Each tile is read with all that it can depend on, so no seam shows."""
        margin = -(-self.network.reach // STRIDE) * STRIDE
        for top, left in product(*(range(0, side, self.tile) for side in given.shape)):
            above, before = min(top, margin), min(left, margin)
            bottom, right = top + self.tile, left + self.tile
            part = given[top - above : bottom + margin, left - before : right + margin]
            target = result[top:bottom, left:right]
            if not part.any():
                target[:] = 0
                continue
            part = np.pad(part, [(0, -side % STRIDE) for side in part.shape])
            made = super().translated(Raster(part[None, None])).pixels[0, 0, above:, before:]
            target[:] = made[: target.shape[0], : target.shape[1]]


def line_width(ink: Floats) -> float:
    """The typical width of the lines, in pixels. Most of a filled area's depth does not count."""
    mask = np.ascontiguousarray(ink > min(float(ink.max()) / 3, PALE)).view(np.uint8)
    depth = cv2.distanceTransform(mask, cv2.DIST_L1, 3, dstType=cv2.CV_8U)
    ridges = depth[(depth >= cv2.dilate(depth, np.ones((3, 3), np.uint8))) & (depth > 0)]
    return max(1.7 * float(np.median(ridges)) - 0.5, 1) if len(ridges) else 1.0
