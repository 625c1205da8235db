"""The augmentation `shaky-hand`."""

import numpy as np
from sketchzoo import Raster, StrokeSeq

WAVES = 1.5
"""The typical number of waves across a sketch."""


def shake(
    sketches: StrokeSeq | Raster, rng: np.random.Generator, amount: float = 0.03
) -> StrokeSeq:
    """Bend each sketch with a wave of its own, by up to `amount` of its size along each axis."""
    strokes = sketches.trace()
    low, high = strokes.bounds()
    owner = strokes.sketch_of_point
    size = (high - low).max(axis=1, keepdims=True)[owner]
    frequency = rng.normal(0, 2 * np.pi * WAVES, (len(strokes), 2, 2))[owner]
    phase = rng.uniform(0, 2 * np.pi, (len(strokes), 2))[owner]
    angle = np.einsum("pij,pj->pi", frequency, strokes.normalize(1).points) + phase
    return strokes.replace(points=strokes.points + amount * size * np.sin(angle))
