"""A clip of silhouettes, dressed in random textures."""

from dataclasses import dataclass
from functools import cache, cached_property
from typing import ClassVar

import cv2
import numpy as np

from sketchzoo.sketch.likeness import Bytes
from sketchzoo.sketch.ragged import Floats, Mask
from sketchzoo_sbvr.moments import WINDOW

SPAN = 2 * WINDOW
"""A moment, in the clip's own frames."""
PLAIN = 0.15


@dataclass(frozen=True, eq=False)
class Clip:
    masks: Mask
    """[frames, height, width]"""
    label: str
    seed: int
    rate: ClassVar = 25.0

    @cached_property
    def centres(self) -> Floats:
        """[frames, 2]: the x and y of the silhouette's middle."""
        sums = self.masks.sum(axis=1), self.masks.sum(axis=2)
        return np.stack([s @ np.arange(s.shape[1]) / s.sum(axis=1).clip(1) for s in sums], axis=1)

    @property
    def frames(self) -> list[Bytes]:
        return self.dressed(np.arange(len(self.masks)), np.random.default_rng(self.seed))

    def window(self, start: int, rng: np.random.Generator) -> list[Bytes]:
        """A moment in new textures, a little faster or slower, at times with a GIF's few frames."""
        times = start + SPAN / 2 + (np.arange(WINDOW) - WINDOW / 2) * rng.uniform(1.7, 2.3)
        step = rng.choice([1, 1, 1, 2.5])
        return self.dressed((times // step * step).astype(int).clip(0, len(self.masks) - 1), rng)

    def dressed(self, times: np.ndarray, rng: np.random.Generator) -> list[Bytes]:
        _, height, width = self.masks.shape
        ground, clothes = _texture(height, width, rng), _texture(height, width, rng)
        while abs(np.subtract(cv2.mean(ground), cv2.mean(clothes))).max() < 50:
            clothes = _texture(height, width, rng)
        frames, grain = [], _grain(height, width)
        # The clothes of a person who stays in one place may well keep still.
        carried = np.ptp(self.centres[times], axis=0).max() > rng.uniform(0, 14)
        for time in times:
            x, y = self.centres[time].astype(int) * carried
            worn = np.roll(clothes, (y, x), (0, 1))
            frame = cv2.copyTo(worn, self.masks[time].view(np.uint8), ground.copy())
            frames.append(cv2.add(cv2.blur(frame, (2, 2)), grain[rng.integers(len(grain))]))
        return frames  # type: ignore[return-value]


def _texture(height: int, width: int, rng: np.random.Generator) -> Bytes:
    strength = 0 if rng.random() < PLAIN else rng.uniform(10, 60)
    cells = rng.integers(3, 70, 2)
    noise = rng.normal(size=(*cells, 1)) + 0.5 * rng.normal(size=(*cells, 3))
    coarse = (rng.uniform(0, 255, 3) + strength * noise).clip(0, 255).astype(np.uint8)
    return np.asarray(cv2.resize(coarse, (width, height), interpolation=int(rng.integers(3))))


@cache
def _grain(height: int, width: int) -> Bytes:
    return np.random.default_rng(0).integers(9, size=(16, height, width, 3), dtype=np.uint8)
