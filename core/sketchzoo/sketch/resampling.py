"""Even spacing of points along strokes."""

import numpy as np

from sketchzoo.errors import InputError
from sketchzoo.sketch import ragged
from sketchzoo.sketch.ragged import Floats, Indices
from sketchzoo.sketch.strokes import StrokeSeq

MAX_RESAMPLED_POINTS = 200_000_000
DWELL = 0.04
"""The pen rests at the start of each stroke for this share of the sketch's size, so dots count."""


def resample(sketches: StrokeSeq, spacing: float) -> StrokeSeq:
    if not spacing > 0:
        raise InputError(f"got spacing={spacing}; expected a positive distance")
    steps = np.ceil(sketches.stroke_lengths() / spacing)
    if steps.sum() > MAX_RESAMPLED_POINTS:
        raise InputError(
            f"spacing={spacing} would make over {MAX_RESAMPLED_POINTS:,} points; "
            "normalize first, or resample fewer sketches at a time"
        )
    return resample_to(sketches, steps.astype(np.int64) + 1)


def resample_to(sketches: StrokeSeq, counts: Indices) -> StrokeSeq:
    """So many even points on each stroke.

    Time and pressure are interpolated; a new point takes the part of the nearest old one.
    """
    offsets, lengths, steps = ragged.offsets_of(counts), sketches.stroke_lengths(), counts - 1
    stroke = ragged.owners(offsets)
    first, last = sketches.stroke_offsets[:-1][stroke], sketches.stroke_offsets[1:][stroke] - 1

    travelled = sketches.segment_lengths().cumsum()
    wanted = travelled[first] + ragged.positions(offsets) * (lengths / steps.clip(1))[stroke]
    before = (np.searchsorted(travelled, wanted, side="right") - 1).clip(first, last)
    before[offsets[1:] - 1] = sketches.stroke_offsets[1:] - 1
    before[offsets[:-1]] = sketches.stroke_offsets[:-1]
    after = np.minimum(before + 1, last)
    gap = travelled[after] - travelled[before]
    share = np.divide(wanted - travelled[before], gap, out=np.zeros_like(gap), where=gap > 0)

    blended = {
        name: (values[before].T * (1 - share) + values[after].T * share).T
        for name in ("points", "time", "pressure")
        if (values := getattr(sketches, name)) is not None
    }
    nearest = np.where(share > 0.5, after, before)
    return sketches.gather(offsets, sketches.sketch_offsets, point=nearest).replace(**blended)


def smooth(sketches: StrokeSeq, passes: int, strength: np.ndarray | None = None) -> StrokeSeq:
    """Round the corners, by a `strength` from 0 to 1 for each sketch. The ends of strokes stay."""
    points, ends = sketches.points.copy(), sketches.stroke_ends
    free = ~(ends[1:-1] | ends[:-2])[:, None]
    pull = free if strength is None else free * strength[sketches.sketch_of_point[1:-1], None]
    for _ in range(passes):
        points[1:-1] += pull * np.diff(points, 2, axis=0) / 3
    return sketches.replace(points=points)


def pen_trace(view: StrokeSeq, samples: int) -> Floats:
    """[sketches, samples, 3] of x, y and "a stroke starts", at even steps along the ink.

    `view` lies in the unit square. The result depends on the lines, not on their points.
    """
    steps = view.segment_lengths()
    starts = np.zeros(len(steps), bool)
    starts[view.stroke_offsets[:-1]] = True
    steps[starts] = DWELL
    reached = steps.cumsum()
    edges = np.append(0, reached[view.point_offsets[1:] - 1])
    wanted = edges[:-1, None] + np.diff(edges)[:, None] * (np.arange(samples) + 0.5) / samples
    towards = np.searchsorted(reached, wanted)
    short = ((reached[towards] - wanted) / steps[towards]).astype(np.float32)
    moves = np.diff(view.points, axis=0, prepend=view.points[:1]) * ~starts[:, None]
    trace = np.empty((len(view), samples, 3), np.float32)
    trace[..., :2] = view.points.take(towards, 0) - short[..., None] * moves.take(towards, 0)
    trace[..., 2] = np.diff(starts.cumsum()[towards], prepend=0) > 0
    return trace
