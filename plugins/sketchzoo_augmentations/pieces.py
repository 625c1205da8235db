"""The two augmentations of Zheng et al. (2019), which rebuild a sketch from short pieces of line.

The paper cuts a thinned picture into square cells. Here strokes are cut by length, so that
neighbouring pieces stay joined and every point keeps its part.
"""

from collections.abc import Callable
from typing import Annotated

import numpy as np
from msgspec import Meta
from numpy.random import Generator

from sketchzoo import StrokeSeq
from sketchzoo.sketch import ragged
from sketchzoo.sketch.augmenting import Drawings, Share, augmentation
from sketchzoo.sketch.ragged import Indices
from sketchzoo_augmentations import pixels
from sketchzoo_augmentations.plane import Frame, Points, as_pairs, gaussian

Length = Annotated[float, Meta(ge=0.02, le=1)]

STEPS = 6
_T = np.linspace(0, 1, STEPS + 1)[:, None]
BERNSTEIN = np.array([1, 3, 3, 1]) * _T ** np.arange(4) * (1 - _T) ** np.arange(3, -1, -1)
"""[samples, pivots]: a cubic Bézier curve is this times its four pivots."""
INNER_FIT = np.linalg.pinv(BERNSTEIN[:, 1:3])
PIECES_PER_MEAN = 6
ROUNDS = 4


@augmentation()
def bezier_pivots(
    sketches: Drawings, rng: Generator, amount: Share = 0.012, piece: Length = 0.125
) -> Drawings:
    """Fit a Bézier curve to each piece, and move its pivots by about `amount` of the size."""

    def jitter(pieces: Points, stroke: Indices) -> Points:
        ends = pieces[:, [0, -1]]
        inner = (pieces - ends @ BERNSTEIN[:, ::3].T) @ INNER_FIT.T
        # Small strokes, such as eyes, move in proportion.
        reach = (np.abs(np.diff(pieces)).sum(axis=1, keepdims=True) / piece).clip(0, 1)
        joint = np.arange(len(pieces)) + stroke
        joints = gaussian(rng, amount, joint[-1] + 2)
        own = np.bincount(stroke, reach[:, 0]) / np.bincount(stroke)
        ends = ends + joints[joint[:, None] + [0, 1]] * own[stroke, None]
        inner += gaussian(rng, amount, len(pieces), 2) * reach
        return np.column_stack([ends[:, 0], inner, ends[:, 1]]) @ BERNSTEIN.T

    return pixels.as_strokes(sketches, lambda strokes: _rebuild(strokes, rng, piece, jitter))


@augmentation()
def mean_strokes(
    sketches: Drawings,
    rng: Generator,
    means: Annotated[int, Meta(ge=1, le=256)] = 16,
    piece: Length = 0.3,
) -> Drawings:
    """Cluster the pieces of the batch by shape, and draw each as the mean of its cluster."""

    def average(pieces: Points, stroke: Indices) -> Points:
        chord = pieces[:, -1:] - pieces[:, :1]
        # A shape is relative to its chord, which a dot or a tight loop hardly has.
        opened = np.abs(chord[:, 0]) > 0.4 * np.abs(np.diff(pieces)).sum(axis=1) + 1e-4
        if opened.any():
            shapes = (pieces[opened] - pieces[opened, :1]) / chord[opened]
            count = int(np.clip(len(shapes) // PIECES_PER_MEAN, 1, means))
            pieces[opened] = pieces[opened, :1] + chord[opened] * _nearest_means(shapes, count, rng)
        return pieces

    return pixels.as_strokes(sketches, lambda strokes: _rebuild(strokes, rng, piece, average))


def _rebuild(
    sketches: StrokeSeq, rng: Generator, piece: float, change: Callable[[Points, Indices], Points]
) -> StrokeSeq:
    """`change` takes [pieces, STEPS + 1] points and the stroke of each piece."""
    frame = Frame.of(sketches)
    # The cuts fall elsewhere each time.
    own = piece * rng.uniform(0.8, 1.25, len(sketches))[sketches.sketch_of_stroke]
    counts = np.ceil(frame.stroke_lengths() / own).clip(1).astype(np.int64)
    offsets = ragged.offsets_of(counts * STEPS + 1)
    owner = ragged.owners(offsets)
    points, nearest = frame.along(owner, ragged.positions(offsets) / (counts * STEPS)[owner])
    stroke = ragged.owners(ragged.offsets_of(counts))
    rows = (np.arange(len(stroke)) * STEPS + stroke)[:, None] + np.arange(STEPS + 1)
    points[rows] = change(points[rows], stroke)
    return frame.restore(points, sketches.gather(offsets, sketches.sketch_offsets, point=nearest))


def _nearest_means(shapes: Points, count: int, rng: Generator) -> Points:
    """Lloyd's k-means from a random start."""
    rows = as_pairs(shapes).reshape(len(shapes), -1)
    # Straight pieces are all alike, and the noise keeps rounding from choosing between them.
    means = rng.normal(rows[rng.choice(len(rows), count, replace=False)], 0.01)
    for _ in range(ROUNDS):
        nearest = ((means**2).sum(axis=1) - 2 * rows @ means.T).argmin(axis=1)
        sizes = np.bincount(nearest, minlength=count)[:, None]
        sums = np.column_stack([np.bincount(nearest, column, count) for column in rows.T])
        means = np.where(sizes, sums / sizes.clip(1), means)
    return means[nearest].view(np.complex128)
