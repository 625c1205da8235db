"""Cutting gaps into strokes, and closing them. A gap is known by the stroke that it follows."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from sketchzoo import StrokeSeq
from sketchzoo.sketch import ragged
from sketchzoo.sketch.ragged import Indices

Lines = NDArray[np.float64]
"""[gaps, POINTS, 2]: even points from the end of a stroke to the start of the next."""
POINTS = 12
ALONG = np.linspace(0, 1, POINTS)
SHORTEST, LONGEST = 0.08, 0.6
"""Strokes are divided into slots of a length between these shares of the sketch's side."""
LEAST, MOST, MARGIN = 0.1, 0.8, 0.05
"""The shares of its slot that a gap takes, and that it leaves on either side."""


class Broken(NamedTuple):
    sketches: StrokeSeq
    after: Indices
    """[gaps]: the stroke before each."""
    missing: Lines


def broken(
    whole: StrokeSeq, rng: np.random.Generator, chance: ArrayLike = 0.35, shake: float = 0
) -> Broken:
    """Each slot has a gap by `chance`, which may be given for each sketch.

    The ends of a gap move by about `shake` of the side, as the points of a real pen lie off a
    simplified line. Of the optional fields, only the labels stay.
    """
    side, owner, lengths = sides(whole), whole.sketch_of_stroke, whole.stroke_lengths()
    counts = np.ceil(lengths / side[owner] / LONGEST) * (lengths > SHORTEST * side[owner])
    slots = ragged.offsets_of(counts.astype(np.int64))
    stroke = ragged.owners(slots)
    chosen = rng.random(len(stroke)) < np.broadcast_to(chance, len(whole))[owner[stroke]]
    stroke, slot = stroke[chosen], ragged.positions(slots)[chosen]
    share = rng.uniform(LEAST, MOST, len(stroke))
    within = (slot + rng.uniform(MARGIN, 1 - MARGIN - share))[:, None] + share[:, None] * ALONG

    travelled = whole.segment_lengths().cumsum()
    wanted = travelled[whole.stroke_offsets[stroke], None]
    wanted = wanted + within * (lengths[stroke] / counts[stroke])[:, None]
    missing = np.stack([np.interp(wanted, travelled, each) for each in whole.points.T], axis=2)
    ends = [0, -1]
    missing[:, ends] += rng.normal(0, shake, (len(stroke), 2, 2)) * side[owner[stroke], None, None]

    edges = wanted[:, ends].ravel()
    keep = np.searchsorted(edges, travelled) % 2 == 0
    at = np.searchsorted(travelled[keep], edges)
    points = np.insert(whole.points[keep], at, missing[:, ends].reshape(-1, 2), axis=0)
    starts = np.insert(np.roll(whole.stroke_ends, 1)[keep], at, np.arange(len(at)) % 2)
    sketch_offsets = whole.sketch_offsets + np.searchsorted(stroke, whole.sketch_offsets)
    offsets = np.append(np.flatnonzero(starts), len(points))
    cut = StrokeSeq(points, offsets, sketch_offsets, label=whole.label)
    return Broken(cut, stroke + np.arange(len(stroke)), missing)


def sides(sketches: StrokeSeq) -> NDArray[np.float64]:
    """[sketches]: the longer side of each, which is never quite 0."""
    low, high = sketches.bounds()
    return (high.astype(np.float64) - low).max(axis=1).clip(1e-30)


def straight(sketches: StrokeSeq, after: Indices) -> Lines:
    start = sketches.stroke_offsets[after + 1, None]
    first, last = sketches.points[start - 1], sketches.points[start]
    return first * (1 - ALONG[:, None]) + last * ALONG[:, None]


def bridged(sketches: StrokeSeq, after: Indices, lines: Lines) -> StrokeSeq:
    """Each line as a stroke of its own, with the pen of the one before it.

    A new point has the time, pressure and part of the nearer end.
    """
    at = sketches.stroke_offsets[after + 1].repeat(POINTS)
    nearer = at - np.tile(ALONG < 0.5, len(after))
    lengths = np.diff(sketches.stroke_offsets)
    return sketches.gather(
        ragged.offsets_of(np.insert(lengths, after + 1, POINTS)),
        sketches.sketch_offsets + np.searchsorted(after, sketches.sketch_offsets),
        point=np.insert(np.arange(len(sketches.points)), at, nearer),
        stroke=np.insert(np.arange(len(lengths)), after + 1, after),
    ).replace(points=np.insert(sketches.points, at, lines.reshape(-1, 2), axis=0))
