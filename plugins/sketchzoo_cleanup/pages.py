"""Clean drawings, placed on a page or on a patch of one, from which pairs are made."""

import numpy as np
from numpy.random import Generator

from sketchzoo import StrokeSeq
from sketchzoo.sketch.ragged import Floats
from sketchzoo.sketch.resampling import smooth

SPACING = 3.0
SMALLEST, GROWTH = 130, 3.2
"""A patch is cut from a drawing of so many pixels, or up to so many times as large."""


def placed(sketches: StrokeSeq, side: int, whole: bool, rng: Generator) -> StrokeSeq:
    """With close points and rounded corners, in pixels. A patch lies around a point of the ink."""
    unit, count = sketches.normalize(), len(sketches)
    sizes = np.full(count, 0.88 * side) if whole else SMALLEST * GROWTH ** rng.random(count)
    turn = sizes * (
        1 if whole else np.exp(2j * np.pi * rng.random(count) * (rng.random(count) < 0.3))
    )
    z = (as_complex(unit.points) - (0.5 + 0.5j)) * turn[unit.sketch_of_point]
    dense = unit.replace(points=as_points(z)).resample(SPACING)
    points = smooth(dense, 4, rng.random(count)).points
    if not whole:
        centres = points[rng.integers(dense.point_offsets[:-1], dense.point_offsets[1:])]
        points -= (centres + rng.uniform(-side / 3, side / 3, (count, 2)))[dense.sketch_of_point]
    return dense.replace(points=points + side / 2)


def drawn(sketches: StrokeSeq, side: int, pens: tuple[float, float], rng: Generator) -> Floats:
    """[sketches, side, side], with a few pens from this range."""
    pixels = np.empty((len(sketches), side, side), np.float32)
    for chosen in np.array_split(rng.permutation(len(sketches)), min(len(sketches), 4)):
        pixels[chosen] = sketches[chosen].render(side, rng.uniform(*pens), fit=False).pixels[:, 0]
    return pixels


def as_complex(points: Floats) -> np.ndarray:
    return points[:, 0] + 1j * points[:, 1]


def as_points(z: np.ndarray) -> Floats:
    return np.column_stack([z.real, z.imag]).astype(np.float32)
