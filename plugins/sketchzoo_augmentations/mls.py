"""Deformations by moving least squares (Schaefer et al., 2006), as Yu et al. (2017) use them."""

import numpy as np
from numpy.random import Generator

from sketchzoo import StrokeSeq
from sketchzoo.sketch.augmenting import Drawings, Share, augmentation
from sketchzoo_augmentations import pixels
from sketchzoo_augmentations.plane import Frame, Points, as_complex, as_pairs, gaussian

KNOTS = 4
SHORT = 0.15
"""Strokes under this share of the size bend less, or an eye would be torn apart."""
LATTICE = 17
TINY = 1e-6


@augmentation()
def local_mls(sketches: Drawings, rng: Generator, amount: Share = 0.025) -> Drawings:
    """Bend each stroke by about `amount` of the sketch's size: straight ones most, loops least."""

    def bend(strokes: StrokeSeq) -> StrokeSeq:
        frame, count = Frame.of(strokes), strokes.count("stroke")
        knots, _ = frame.along(np.arange(count)[:, None], np.linspace(0, 1, KNOTS))
        straightness = np.abs(knots[:, -1] - knots[:, 0]) / frame.stroke_lengths().clip(SHORT)
        signs = rng.choice([-1, 1], (count, 1, 2))
        moves = as_complex(np.abs(rng.normal(0, amount, (count, KNOTS, 2))) * signs)
        moved, stroke = knots + moves * straightness[:, None], strokes.stroke_of_point
        return frame.restore(deform(frame.points, knots[stroke], moved[stroke], rigid=False))

    return pixels.as_strokes(sketches, bend)


@augmentation()
def global_mls(sketches: Drawings, rng: Generator, amount: Share = 0.05) -> Drawings:
    """Pull each sketch's four outermost points by about `amount` of its size. The rest follows."""
    moves = gaussian(rng, amount, len(sketches), 4)
    if isinstance(sketches, StrokeSeq):
        frame, owner = Frame.of(sketches), sketches.sketch_of_point
        handles = _outermost(frame.points, sketches.point_offsets[:-1], owner)
        moved = handles + _without_crossing(handles, moves)
        return frame.restore(deform(frame.points, handles[owner], moved[owner], rigid=True))
    ink = pixels.outline(sketches)
    owner = np.arange(len(ink)).repeat(ink.shape[1])
    handles = _outermost(ink.ravel(), np.arange(len(ink)) * ink.shape[1], owner)
    moves *= pixels.box(ink)[1].max(axis=1, keepdims=True)
    moved = handles + _without_crossing(handles, moves)
    moved = as_complex(as_pairs(moved).clip(0, pixels.page(sketches)))
    # Pixels are fetched and not sent, so the deformation runs backwards.
    nodes = pixels.lattice(sketches, LATTICE)
    return pixels.warp(sketches, deform(nodes, moved[:, None, None], handles[:, None, None], True))


def deform(points: Points, handles: Points, moved: Points, rigid: bool) -> Points:
    """Where `points` [...] go when `handles` [..., k] go to `moved` [..., k]."""
    weights = 1 / (np.abs(handles - points[..., None]) ** 2 + TINY)
    weights /= weights.sum(axis=-1, keepdims=True)
    before, after = (weights * handles).sum(axis=-1), (weights * moved).sum(axis=-1)
    p, q = handles - before[..., None], moved - after[..., None]
    # The tiny terms make the fit a plain move where the handles coincide.
    turn = (weights * p.conj() * q).sum(axis=-1) + TINY**3
    norm = np.abs(turn) if rigid else (weights * np.abs(p) ** 2).sum(axis=-1) + TINY**3
    return after + turn / norm * (points - before)


def _outermost(points: Points, starts: np.ndarray, owner: np.ndarray) -> Points:
    """[sketches, 4]: the leftmost, rightmost, top and bottom points."""
    reach = np.column_stack([-points.real, points.real, -points.imag, points.imag])
    farthest = reach >= np.maximum.reduceat(reach, starts)[owner] - 1e-4
    rows = np.where(farthest, np.arange(len(points))[:, None], len(points))
    return points[np.minimum.reduceat(rows, starts)]


def _without_crossing(handles: Points, moves: Points) -> Points:
    """Left stays left of right, and top above bottom."""
    width, height = (handles[:, 1:2] - handles[:, :1]).real, (handles[:, 3:] - handles[:, 2:3]).imag
    pairs = as_pairs(moves)
    pairs[:, :2, 0] = pairs[:, :2, 0].clip(-0.4 * width, 0.4 * width)
    pairs[:, 2:, 1] = pairs[:, 2:, 1].clip(-0.4 * height, 0.4 * height)
    return as_complex(pairs)
