"""Sketches as they stood before they were finished."""

import numpy as np
from numpy.typing import ArrayLike

from sketchzoo.errors import InputError
from sketchzoo.sketch import ragged
from sketchzoo.sketch.ragged import Indices
from sketchzoo.sketch.strokes import StrokeSeq


def after_strokes(sketches: StrokeSeq, last: Indices) -> StrokeSeq:
    """One sketch for each of the batch's strokes in `last`: its own, as that stroke ended."""
    owner = sketches.sketch_of_stroke[last]
    first = sketches.sketch_offsets[owner]
    sketch_offsets = ragged.offsets_of(last + 1 - first)
    strokes = first.repeat(last + 1 - first) + ragged.positions(sketch_offsets)
    points, offsets = ragged.select(sketches.stroke_offsets, strokes)
    return sketches.gather(offsets, sketch_offsets, point=points, stroke=strokes, sketch=owner)


def strokes_drawn(sketches: StrokeSeq, shares: ArrayLike) -> Indices:
    """[sketches, shares]: where among the batch's strokes each share of them ends, rounded up."""
    counts = np.ceil(np.diff(sketches.sketch_offsets)[:, None] * np.asarray(shares) - 1e-6)
    return sketches.sketch_offsets[:-1, None] + counts.astype(np.int64)


def unfinished(sketches: StrokeSeq, share: ArrayLike) -> StrokeSeq:
    shares = np.asarray(share, float)
    if shares.shape not in ((), (len(sketches),)) or not ((shares >= 0) & (shares <= 1)).all():
        raise InputError(
            f"got share={share!r}; expected a number from 0 to 1, or one for each sketch"
        )
    owner, offsets = sketches.sketch_of_point, sketches.point_offsets
    steps = sketches.segment_lengths()
    reached = steps.cumsum()
    before, total = reached[offsets[:-1]], reached[offsets[1:] - 1]
    limit = np.where(shares < 1, before + shares * (total - before), np.inf)[owner]
    keep = reached - steps < limit
    keep[offsets[:-1]] = True
    # The last point goes back along its segment, to where the ink runs out.
    back = ((reached - limit).clip(0) / np.where(steps > 0, steps, np.inf))[:, None]
    points = sketches.points - back * np.diff(sketches.points, axis=0, prepend=0)
    return sketches.replace(points=points).keep_points(keep)
