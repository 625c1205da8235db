"""Putting strokes in order: by rank, or as people tend to draw them."""

import numpy as np
from numpy.typing import ArrayLike

from sketchzoo.sketch import ragged
from sketchzoo.sketch.ragged import Indices
from sketchzoo.sketch.strokes import StrokeSeq

# An open stroke runs with this direction, and a ring starts at its farthest point against the next.
FLOW = (0.8, 0.6)
RING_FLOW = (0.2, 1.0)
# How much a stroke's place along the flow counts against its size.
SWEEP = 1.0
# A stroke that encloses this share of the square of its length is round, and runs anticlockwise.
ROUND = 0.04


def by_rank(sketches: StrokeSeq, rank: ArrayLike) -> tuple[StrokeSeq, Indices]:
    """Each sketch's strokes from the lowest `rank` up, and where each point came from."""
    strokes = np.lexsort((np.asarray(rank), sketches.sketch_of_stroke))
    points, offsets = ragged.select(sketches.stroke_offsets, strokes)
    return sketches.gather(offsets, sketches.sketch_offsets, point=points, stroke=strokes), points


def as_drawn(sketch: StrokeSeq) -> StrokeSeq:
    """One sketch with large strokes first, lines run down and rightwards, rings from the top."""
    points, offsets, stroke = sketch.points, sketch.stroke_offsets, sketch.stroke_of_point
    first, last = offsets[:-1], offsets[1:] - 1
    chord, length = points[last] - points[first], sketch.stroke_lengths()
    ring = np.hypot(*chord.T) == 0

    x, y = (points - points[first][stroke]).T
    area = np.add.reduceat(x * np.roll(y, -1) - y * np.roll(x, -1), first) / 2
    is_round = ring | (abs(area) > ROUND * length**2) & (np.hypot(*chord.T) < length / 6)
    backwards = np.where(is_round, area > 0, chord @ FLOW < 0)
    top = np.lexsort((points @ RING_FLOW, stroke))[first] - first
    place, count = ragged.positions(offsets), (last - first)[stroke]
    place = np.where(backwards[stroke], count - place, place)
    place = np.where(ring[stroke], (place + top[stroke]) % count.clip(1), place)

    low, high = np.minimum.reduceat(points, first), np.maximum.reduceat(points, first)
    size = np.hypot(*(high - low).T)
    across = ((low + high) / 2 - low.min(axis=0)) @ FLOW / max(size.max(), 1)
    order = np.argsort(SWEEP * across - np.log(size + length / 2 + 1), kind="stable")
    rows, offsets = ragged.select(offsets, order)
    chosen = (first[stroke] + place)[rows]
    return sketch.gather(offsets, sketch.sketch_offsets, point=chosen, stroke=order)
