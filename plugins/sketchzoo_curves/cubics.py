"""Cubic Bézier curves, and fitting them by least squares. A point is a complex number, x + iy.

A batch of cubics is [pieces, 4], and the ink that they are fitted to is [pieces, SAMPLES].
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from sketchzoo.sketch import StrokeSeq
from sketchzoo.tasks import nearest_segments

Points = NDArray[np.complexfloating[Any, Any]]
Reals = NDArray[np.floating[Any]]

SAMPLES = 32
EVEN = np.linspace(0, 1, SAMPLES)
THIRDS = np.linspace(0, 1, 4)
BERNSTEIN = np.array([[1.0, 0, 0, 0], [-3, 3, 0, 0], [3, -6, 3, 0], [-1, 3, -3, 1]])
"""From the powers of t to the weights of the control points."""
SLIDING = 0.1
"""How much an error along the curve counts, where one across it counts 1."""
FIRM, DAMPING, TINY = 1e3, 1e-3, 1e-12


def pairs(points: Points) -> Reals:
    return np.stack([points.real, points.imag], axis=-1)


def unpaired(xy: Reals) -> Points:
    return xy[..., 0].astype(np.float64) + 1j * xy[..., 1]


def unit(vectors: Points) -> Points:
    return vectors / abs(vectors).clip(TINY)


def weights(t: Reals) -> Reals:
    """[..., 4]: each control point's share in the point at `t`."""
    s = 1 - t
    return np.stack([s * s * s, 3 * s * s * t, 3 * s * t * t, t * t * t], axis=-1)


def straight(ink: Points) -> Points:
    """The line between each piece's ends, as a cubic."""
    return ink[:, :1] * (1 - THIRDS) + ink[:, -1:] * THIRDS


def least_squares(ink: Points) -> Points:
    """The cubics between each piece's ends, with t in proportion to the ink laid."""
    cubics, basis = straight(ink), weights(EVEN)
    cubics[:, 1:3] += (ink - cubics @ basis.T) @ np.linalg.pinv(basis[:, 1:3]).T
    return cubics


def errors(cubics: Points, ink: Points) -> tuple[Reals, Reals]:
    """The greatest distance between each curve and its ink, and where the ink is farthest off."""
    curves, pieces = _lines(cubics @ weights(EVEN).T), _lines(ink)
    missed = nearest_segments(pieces, curves)[0].reshape(ink.shape)
    stray = nearest_segments(curves, pieces)[0].reshape(-1, SAMPLES)
    worst = missed.argmax(axis=1) / (ink.shape[1] - 1)
    return np.maximum(missed.max(axis=1), stray.max(axis=1)), worst


def refined(cubics: Points, ink: Points, steps: int, tangents: Points | None = None) -> Points:
    """Gauss-Newton steps on the distance from the ink, whose order plays no part.

    `tangents` is [pieces, 2]: the direction that the curve must have at each end, or 0 for any.
    """
    cubics = cubics.copy()
    held = np.zeros_like(cubics[:, :2]) if tangents is None else FIRM * 1j * tangents
    for _ in range(steps):
        gaps, shares, along = _projected(cubics, ink)
        # Each equation asks the two handles to close a gap in one direction.
        directions = np.hstack([1j * along, SLIDING * along, held])
        gaps = np.hstack([gaps, gaps, cubics[:, [0, 3]] - cubics[:, 1:3]])
        shares = np.hstack([shares, shares, np.broadcast_to(np.eye(2), (len(ink), 2, 2))])
        rows = pairs(np.multiply(shares, directions[..., None])).reshape(*gaps.shape, 4)
        wanted = (gaps * directions.conj()).real[..., None]
        moves = np.linalg.solve(rows.mT @ rows + DAMPING * np.eye(4), rows.mT @ wanted)
        cubics[:, 1:3] += unpaired(moves.reshape(-1, 2, 2))
    return cubics


def _projected(cubics: Points, ink: Points) -> tuple[Points, Reals, Points]:
    """At the curve's nearest place to each point: the gap, the handles' weights, the direction."""
    curves = cubics @ weights(EVEN).T
    segments = nearest_segments(_lines(ink), _lines(curves))[1].reshape(ink.shape) % SAMPLES
    segments = segments.clip(max=SAMPLES - 2)
    start, step = (np.take_along_axis(each, segments, 1) for each in (curves, np.diff(curves)))
    part = ((ink - start) * unit(step).conj()).real / abs(step).clip(TINY)
    shares = weights((segments + part.clip(0, 1)) / (SAMPLES - 1))
    return ink - np.einsum("psc,pc->ps", shares, cubics), shares[..., 1:3], unit(step)


def _lines(points: Points) -> StrokeSeq:
    """Each row as a sketch of one stroke."""
    rows = np.arange(len(points) + 1)
    return StrokeSeq(pairs(points).reshape(-1, 2).astype(np.float32), rows * points.shape[1], rows)
