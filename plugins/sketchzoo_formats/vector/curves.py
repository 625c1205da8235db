"""Lines and curves in the plane, and their flattening. A point is the complex number x + yi."""

import cmath
import math
from collections.abc import Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from sketchzoo import InputError
from sketchzoo.sketch import ragged
from sketchzoo_formats.vector.documents import check_points

Line = NDArray[np.complex128]
"""Points joined by straight segments."""
Curve = list[complex] | Line
"""Cubic Bézier segments, each as two control points and an end. The first one only sets the start,
and one with all three the same is straight."""

TOLERANCE = 1 / 2000
"""How far a flattened curve may stray, as a share of the drawing's size."""
FARTHEST = 1e30


class Affine(NamedTuple):
    """Where the unit steps in x and y go, and where the origin goes."""

    x: complex = 1
    y: complex = 1j
    origin: complex = 0

    @classmethod
    def turn(cls, radians: float, about: complex = 0) -> Affine:
        x = cmath.rect(1, radians)
        return cls(x, x * 1j, about - about * x)

    def __call__(self, points: Any) -> Any:
        """Place a point or an array of them."""
        return points.real * self.x + points.imag * self.y + self.origin

    def __matmul__(self, inner: Affine) -> Affine:
        linear = Affine(self.x, self.y)
        return Affine(linear(inner.x), linear(inner.y), self(inner.origin))

    @property
    def scale(self) -> float:
        return math.sqrt(abs((self.x.conjugate() * self.y).imag))


def as_line(pairs: ArrayLike) -> Line:
    """From x, y, x, y, ... in any shape."""
    return np.ascontiguousarray(pairs, float).reshape(-1).view(complex)


def as_pairs(line: Line) -> NDArray[np.float64]:
    return np.ascontiguousarray(line).view(float).reshape(-1, 2)


def box(line: Line) -> tuple[complex, complex]:
    """The top-left and bottom-right corners."""
    return complex(line.real.min(), line.imag.min()), complex(line.real.max(), line.imag.max())


def extent(line: Line) -> float:
    """The longer side of the box around the points."""
    low, high = box(line)
    return max(high.real - low.real, high.imag - low.imag)


def length(line: Line) -> float:
    return float(np.abs(np.diff(line)).sum())


def area(line: Line) -> float:
    """What the line encloses, with a sign for its direction."""
    spokes = line - line[0]
    return float((spokes[:-1].conjugate() * spokes[1:]).imag.sum() / 2)


def check_finite(points: ArrayLike) -> None:
    if not (np.abs(points) < FARTHEST).all():
        raise InputError("a coordinate is not finite or is over 1e30; expected plain numbers")


def straight(points: ArrayLike) -> Curve:
    return np.asarray(points, complex).repeat(3)


def spline(points: Line) -> Curve:
    """The Catmull-Rom curve through the points."""
    if len(points) < 3:
        return straight(points)
    padded = np.concatenate([points[:1], points, points[-1:]])
    reach = (padded[2:] - padded[:-2]) / 6
    segments = np.column_stack([points[:-1] + reach[:-1], points[1:] - reach[1:], points[1:]])
    return np.concatenate([straight(points[:1]), segments.ravel()])


def arc(frame: Affine, start: float, sweep: float) -> list[complex]:
    """The segments of an arc of the unit circle, as `frame` places it."""
    count = max(1, math.ceil(abs(sweep) / (math.pi / 2) - 1e-6))
    lean = 4j / 3 * math.tan(sweep / count / 4)
    ends = [cmath.rect(1, start + sweep * step / count) for step in range(count + 1)]
    return [frame(p) for a, b in pairwise(ends) for p in (a + a * lean, b - b * lean, b)]


def ellipse(centre: complex, rx: float, ry: float) -> Curve:
    start = [centre + rx] * 3
    return start + arc(Affine(rx, ry * 1j, centre), 0, math.tau)[:-1] + start[:1]


def rectangle(corner: complex, width: float, height: float, rx: float = 0, ry: float = 0) -> Curve:
    if rx <= 0 or ry <= 0:
        return straight(corner + np.array([0, width, complex(width, height), height * 1j, 0]))
    rx, ry = min(rx, width / 2), min(ry, height / 2)
    curve = [corner + rx] * 3
    centres = [(width - rx, ry), (width - rx, height - ry), (rx, height - ry), (rx, ry)]
    for quarter, centre in enumerate(centres):
        frame = Affine(rx, ry * 1j, corner + complex(*centre))
        start = (quarter - 1) * math.pi / 2
        curve += [frame(cmath.rect(1, start))] * 3 + arc(frame, start, math.pi / 2)
    return curve[:-1] + curve[:1]


def arrowhead(shaft: Line, size: float) -> Line:
    """Two barbs at the end of a line."""
    back = shaft[np.abs(shaft - shaft[-1]) >= min(size, extent(shaft)) / 2][-1] - shaft[-1]
    barb = cmath.rect(min(size, length(shaft) / 2), cmath.phase(back))
    return shaft[-1] + barb * np.array([cmath.rect(1, 0.45), 0, cmath.rect(1, -0.45)])


def flatten(curves: Sequence[Curve], frames: Sequence[Affine] | None = None) -> list[Line]:
    """Each curve, placed by its frame, as a line that is true to the size of them all."""
    offsets = ragged.offsets_of([len(curve) // 3 for curve in curves])
    check_points(offsets[-1])
    nodes = np.concatenate(curves, dtype=complex).reshape(-1, 3)
    if frames is not None:
        placing = np.array(frames, complex).repeat(np.diff(offsets), axis=0)
        nodes = Affine(*placing.T[..., None])(nodes)
    check_finite(nodes)
    b, c, d = nodes.T
    a = np.roll(d, 1)
    # Wang's bound on the number of chords that keep within a tolerance of a cubic.
    bend = np.maximum(np.abs(a - 2 * b + c), np.abs(b - 2 * c + d))
    chords = np.ceil(np.sqrt(0.75 * bend / (TOLERANCE * extent(nodes.ravel()) or 1)) - 1e-6)
    chords = np.where((b == d) & (c == d), 1, chords.clip(1)).astype(np.int64)
    steps = ragged.offsets_of(chords)
    check_points(steps[-1])
    t = (ragged.positions(steps) + 1) / chords.repeat(chords)
    s = 1 - t
    a, b, c, d = (each.repeat(chords) for each in (a, b, c, d))
    points = s * s * (s * a + 3 * t * b) + t * t * (3 * s * c + t * d)
    return [points[start:stop] for start, stop in pairwise(steps[offsets].tolist())]
