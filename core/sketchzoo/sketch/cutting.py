"""Cutting strokes at their own points."""

import numpy as np
from numpy.typing import ArrayLike

from sketchzoo.sketch import ragged
from sketchzoo.sketch.ragged import Indices, Mask
from sketchzoo.sketch.strokes import StrokeSeq

DOT = 0.005
"""The ink in a dot, as a share of its sketch's size."""


def split(sketches: StrokeSeq, values: Indices) -> tuple[StrokeSeq, Indices]:
    """Cut strokes where a value per point changes. Each piece reaches the start of the next."""
    starts = np.diff(values, prepend=0) != 0
    starts[sketches.stroke_offsets[:-1]] = True
    first = np.flatnonzero(starts)
    stop = np.append(first[1:], len(values))
    return _pieces(sketches, first, stop + ~sketches.stroke_ends[stop - 1]), values[first]


def keep_segments(sketches: StrokeSeq, keep: Mask) -> StrokeSeq:
    """Only the marked segments, with the pen lifted between them. Each sketch must keep one.

    `keep` marks the point at which a segment starts, or the one point of a dot.
    """
    keep = keep & has_segment(sketches)
    drawn = keep & ~sketches.stroke_ends
    first = np.flatnonzero(keep & ~np.roll(drawn, 1))
    last = np.flatnonzero(~drawn & (keep | np.roll(drawn, 1)))
    return _pieces(sketches, first, last + 1)


def keep_best(sketches: StrokeSeq, worth: np.ndarray, share: ArrayLike) -> StrokeSeq:
    """The segments of the highest `worth`, as many as come nearest to this share of the ink.

    `worth` has a value for each point at which a segment starts. Of equals, the earlier stays.
    """
    owner, offsets = sketches.sketch_of_point, sketches.point_offsets
    order = np.lexsort((-worth, ~has_segment(sketches), owner))
    dots = has_segment(sketches) & sketches.stroke_ends
    ink = (np.roll(sketches.normalize().segment_lengths(), -1) + DOT * dots)[order]
    spent = np.append(0, ink.cumsum())
    shares = np.asarray(share)
    allowed = np.where(shares < 1, shares * np.diff(spent[offsets]), np.inf)
    keep = np.empty(len(order), bool)
    keep[order] = spent[1:] - ink / 2 <= (spent[offsets[:-1]] + allowed)[owner]
    keep[order[offsets[:-1]]] = True
    return keep_segments(sketches, keep)


def has_segment(sketches: StrokeSeq) -> Mask:
    """[points]: true where a segment starts, and for a dot."""
    ends = sketches.stroke_ends
    return ~ends | np.roll(ends, 1)


def _pieces(sketches: StrokeSeq, first: Indices, stop: Indices) -> StrokeSeq:
    """A stroke for each span of points."""
    offsets = ragged.offsets_of(stop - first)
    return sketches.gather(
        offsets,
        np.searchsorted(first, sketches.point_offsets),
        point=first[ragged.owners(offsets)] + ragged.positions(offsets),
        stroke=sketches.stroke_of_point[first],
    )
