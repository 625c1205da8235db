"""The geometry of strands, which are [strands, points, 3] from root to tip."""

import numpy as np

from sketchzoo.sketch.ragged import Reals
from sketchzoo_hair.bust import unit


def travelled(strands: Reals) -> Reals:
    """[strands, points]: the length from the root."""
    steps = np.diff(strands, axis=1, prepend=strands[:, :1])
    return np.linalg.norm(steps, axis=2).cumsum(axis=1)


def evenly(strands: Reals, points: int, share: Reals | float = 1.0) -> Reals:
    """With so many points at even steps, over the first `share` of each strand."""
    along = travelled(strands).astype(float)
    rows = 2 * np.arange(len(strands))[:, None]
    known = (rows + along / along[:, -1:].clip(1e-9)).ravel()
    wanted = rows + np.linspace(0, 1, points) * share
    columns = [np.interp(wanted, known, each.ravel()) for each in np.moveaxis(strands, 2, 0)]
    return np.stack(columns, axis=2).astype(np.float32)


def smoothed(strands: Reals, passes: int) -> Reals:
    strands = strands.copy()
    for _ in range(passes):
        strands[:, 1:-1] += np.diff(strands, 2, axis=1) / 3
    return strands


def curled(strands: Reals, radius: float, period: float, rng: np.random.Generator) -> Reals:
    """Wound into helices. Strands that end near each other keep in step, and so form locks."""
    along = travelled(strands)[..., None]
    leaders = strands[rng.integers(len(strands), size=90)]
    apart = np.square(strands[:, None, ::20] - leaders[:, ::20]).sum(axis=(2, 3))
    lock = apart.argmin(axis=1)
    gathered = strands + 0.6 * (along / 0.1).clip(0, 1) * (leaders[lock] - strands)
    tangent = unit(np.gradient(gathered, axis=1))
    across = unit(np.cross(tangent, gathered * (1, 0.3, 1)))
    phase = rng.uniform(0, 2 * np.pi, len(leaders))[lock, None, None]
    phase = phase + 2 * np.pi * travelled(leaders)[lock, :, None] / period
    around = np.cos(phase) * across + np.sin(phase) * np.cross(tangent, across)
    return (gathered + radius * (along / 0.04).clip(0, 1) * around).astype(np.float32)
