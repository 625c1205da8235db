"""Points as complex numbers, in a frame that makes a sketch's size and position irrelevant."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from sketchzoo import StrokeSeq
from sketchzoo.sketch.ragged import Indices

Points = NDArray[np.complex128]
Reals = NDArray[np.float64]


def as_complex(xy: NDArray[Any]) -> Points:
    """[..., 2] -> [...]"""
    return np.ascontiguousarray(xy, np.float64).view(np.complex128)[..., 0]


def as_pairs(points: Points) -> Reals:
    """[...] -> [..., 2]"""
    return np.stack([points.real, points.imag], axis=-1)


def gaussian(rng: Generator, deviation: float, *shape: int) -> Points:
    return as_complex(rng.normal(0, deviation, (*shape, 2)))


@dataclass(frozen=True)
class Frame:
    """Each sketch's bounding box is centred on 0 in its frame, and its longer side is 1."""

    sketches: StrokeSeq
    centre: Points
    size: Reals
    points: Points
    """[points], in the frame."""

    @classmethod
    def of(cls, sketches: StrokeSeq) -> Frame:
        low, high = (corner.astype(np.float64) for corner in sketches.bounds())
        centre, size = as_complex((low + high) / 2), (high - low).max(axis=1)
        owner = sketches.sketch_of_point
        points = (as_complex(sketches.points) - centre[owner]) / np.where(size, size, 1)[owner]
        return cls(sketches, centre, size, points)

    def restore(self, points: Points, like: StrokeSeq | None = None) -> StrokeSeq:
        """The sketches, or a regrouping of them, with these points taken out of the frame."""
        like = self.sketches if like is None else like
        owner = like.sketch_of_point
        return like.replace(points=as_pairs(points * self.size[owner] + self.centre[owner]))

    def stroke_lengths(self) -> Reals:
        sizes = np.where(self.size, self.size, 1)
        return self.sketches.stroke_lengths() / sizes[self.sketches.sketch_of_stroke]

    def along(self, strokes: Indices, shares: Reals) -> tuple[Points, Indices]:
        """The places at these shares of these strokes' lengths, and the nearest points' rows."""
        offsets = self.sketches.stroke_offsets
        steps = np.abs(np.diff(self.points, prepend=0))
        steps[offsets[:-1]] = 1
        travelled = steps.cumsum()
        first, last = offsets[strokes], offsets[strokes + 1] - 1
        wanted = travelled[first] * (1 - shares) + travelled[last] * shares
        rows = np.arange(len(steps))
        at = np.interp(wanted, travelled, rows).clip(first, last)
        return np.interp(at, rows, self.points), at.round().astype(np.int64)
