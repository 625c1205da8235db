"""Orders of the strokes that are found by search, as baselines for the sorter.

An order is a rank for each stroke of the batch.
"""

import numpy as np

from sketchzoo import InputError, StrokeSeq
from sketchzoo.sketch import ragged
from sketchzoo.sketch.ragged import Indices, Mask
from sketchzoo_pixelor.early import Watcher

MOST_STROKES = 12


def human(sketches: StrokeSeq) -> Indices:
    return ragged.positions(sketches.sketch_offsets)


def random(sketches: StrokeSeq, seed: int = 0) -> Indices:
    return np.random.default_rng(seed).permutation(sketches.count("stroke"))


def greedy(sketches: StrokeSeq, truth: Indices, watcher: Watcher) -> Indices:
    """Always the stroke that most raises the chance of the class."""
    owner, rank = sketches.sketch_of_stroke, np.full(sketches.count("stroke"), -1)
    for turn in range(np.diff(sketches.sketch_offsets).max()):
        left = np.flatnonzero(rank < 0)
        strokes, offsets = ragged.select(sketches.sketch_offsets, owner[left])
        shown = (rank[strokes] >= 0) | (strokes == left[ragged.owners(offsets)])
        chance = watcher.chance(_only(sketches[owner[left]], shown), truth[owner[left]])
        best_first = left[np.lexsort((-chance, owner[left]))]
        rank[best_first[np.diff(owner[best_first], prepend=-1) > 0]] = turn
    return rank


def exhaustive(sketches: StrokeSeq, truth: Indices, watcher: Watcher) -> Indices:
    """The best of all n! orders, from the 2ⁿ sets of strokes that they pass through."""
    if (counts := np.diff(sketches.sketch_offsets)).max() > MOST_STROKES:
        problem = f"got {counts.max()} strokes; expected at most {MOST_STROKES}"
        raise InputError(problem, record=int(counts.argmax()))
    return np.concatenate([_best(*pair, watcher) for pair in zip(sketches, truth, strict=True)])


def _best(sketch: StrokeSeq, truth: int, watcher: Watcher) -> Indices:
    """A set of strokes is the bits of a number. While a stroke is drawn, the chance is taken to
    change evenly."""
    ink = sketch.stroke_lengths()
    sets, bits = np.arange(1, 1 << len(ink)), 1 << np.arange(len(ink))
    shown = _only(sketch[0 * sets], (sets[:, None] & bits).ravel() > 0)
    chance = np.append(0, watcher.chance(shown, np.full(len(sets), truth)))
    area, last = np.zeros(len(chance)), np.zeros(len(chance), np.int64)
    for whole in sets:
        ways = area[whole ^ bits] + ink * (chance[whole ^ bits] + chance[whole]) / 2
        last[whole] = np.where(whole & bits, ways, -1).argmax()
        area[whole] = ways[last[whole]]
    rank, whole = np.empty(len(ink), np.int64), sets[-1]
    for turn in reversed(range(len(ink))):
        rank[last[whole]], whole = turn, whole ^ bits[last[whole]]
    return rank


def _only(sketches: StrokeSeq, strokes: Mask) -> StrokeSeq:
    return sketches.keep_points(strokes[sketches.stroke_of_point])
