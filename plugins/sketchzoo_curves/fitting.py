"""From whole strokes to chains of lines and cubics, with any fitter of single pieces."""

from collections.abc import Callable

import numpy as np

from sketchzoo.errors import InputError
from sketchzoo.sketch import StrokeSeq, ragged
from sketchzoo.sketch.ragged import Indices, Mask
from sketchzoo_curves.cubics import Points, Reals, errors, pairs, refined, straight, unit
from sketchzoo_curves.curves import ANCHOR, HANDLE
from sketchzoo_curves.pieces import Track

Fitter = Callable[[Points], Points]
STRAIGHT = 0.5
"""A piece is a line if one comes within this share of the tolerance."""
KINK = np.radians(35)
"""Curves that meet at a smaller angle are given one tangent."""
SHORTEST = 0.2
"""Of the two parts of a piece that is cut, as a share of it."""
MAX_INK = 1000
"""Of one drawing, in lengths of its longer side."""
FINER = 3
"""A curve is checked against so many times the points that it is fitted to."""
AT_A_TIME = 1024


def fitted(view: StrokeSeq, fitter: Fitter, tolerance: float, refinements: int) -> StrokeSeq:
    """The control points, as `Curves` holds them, for sketches in the unit square."""
    if (ink := np.add.reduceat(view.stroke_lengths(), view.sketch_offsets[:-1]).max()) > MAX_INK:
        raise InputError(
            f"got a drawing whose lines are {ink:,.0f} times as long as it is wide; "
            f"expected at most {MAX_INK:,}, so vectorize it in parts"
        )
    track, found = Track(view), []
    waiting = track.between_corners(tolerance)
    while len(waiting):
        spans, waiting = waiting[:AT_A_TIME], waiting[AT_A_TIME:]
        cubics, bent, error, worst = _tried(track.ink(spans, FINER), fitter, tolerance, refinements)
        good = error <= tolerance
        found.append((spans[good], cubics[good], bent[good]))
        start, end = spans[~good].T
        cut = start + (end - start) * worst[~good].clip(SHORTEST, 1 - SHORTEST)
        waiting = np.vstack([waiting, np.column_stack([start, cut]), np.column_stack([cut, end])])
    spans, cubics, bent = map(np.concatenate, zip(*found, strict=True))
    order = np.lexsort(spans.T[::-1])
    spans, cubics, bent = spans[order], cubics[order], bent[order]
    offsets = ragged.offsets_of(np.bincount(track.stroke_of(spans)))
    if refinements:
        cubics = _smoothed(cubics, bent, offsets, track.ink(spans, FINER), tolerance, refinements)
    return _chained(cubics, bent, offsets, view)


def _tried(
    ink: Points, fitter: Fitter, tolerance: float, refinements: int
) -> tuple[Points, Mask, Reals, Reals]:
    """A cubic for each piece, whether it is more than a line, and its `errors`."""
    cubics = straight(ink)
    error, worst = errors(cubics, ink)
    if (bent := error > STRAIGHT * tolerance).any():
        few = ink[bent, ::FINER]
        cubics[bent] = refined(fitter(few), few, refinements)
        error[bent], worst[bent] = errors(cubics[bent], ink[bent])
    return cubics, bent, error, worst


def _smoothed(
    cubics: Points, bent: Mask, offsets: Indices, ink: Points, tolerance: float, steps: int
) -> Points:
    """Take out each slight kink, unless that takes a curve beyond the tolerance."""
    first, last, after = offsets[:-1], offsets[1:] - 1, np.arange(len(cubics)) + 1
    after[last] = first
    before = after.argsort()
    arriving, leaving = cubics[:, 3] - cubics[:, 2], (cubics[:, 1] - cubics[:, 0])[after]
    smooth = abs(np.angle(leaving * arriving.conj())) < KINK
    smooth[last] &= abs(cubics[last, 3] - cubics[first, 0]) < 1e-6
    # A line cannot turn, and of two curves the one with the longer handle turns less.
    shared = unit(np.where(~bent, arriving, np.where(~bent[after], leaving, arriving + leaving)))
    result, changed = cubics.copy(), bent & (smooth | smooth[before])
    while changed.any():
        tangents = np.column_stack([(shared * smooth)[before], shared * smooth])[changed]
        result[changed] = refined(cubics[changed], ink[changed, ::FINER], steps, tangents)
        failed = np.zeros_like(changed)
        failed[changed] = errors(result[changed], ink[changed])[0] > tolerance
        result[failed] = cubics[failed]
        released = smooth & (failed | failed[after])
        smooth &= ~released
        changed = bent & ~failed & (released | released[before])
    return result


def _chained(cubics: Points, bent: Mask, offsets: Indices, view: StrokeSeq) -> StrokeSeq:
    """Each stroke's first point, and then each curve's handles, if it has any, and its end."""
    kept = np.column_stack([ragged.positions(offsets) == 0, bent, bent, np.ones_like(bent)])
    return view.replace(
        points=pairs(cubics[kept]),
        stroke_offsets=ragged.offsets_of(kept.sum(axis=1))[offsets],
        part=np.broadcast_to([ANCHOR, HANDLE, HANDLE, ANCHOR], kept.shape)[kept],
        time=None,
        pressure=None,
    )
