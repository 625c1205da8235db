"""Changes to which strokes are drawn, in what order and in which direction."""

import numpy as np
from numpy.random import Generator

from sketchzoo import StrokeSeq
from sketchzoo.sketch import ragged
from sketchzoo.sketch.augmenting import Share, augmentation
from sketchzoo.sketch.ordering import by_rank

ORDER_WEIGHT, LENGTH_WEIGHT = 0.5, 2.0


@augmentation()
def remove_strokes(sketches: StrokeSeq, rng: Generator, share: Share = 0.5) -> StrokeSeq:
    """Drop up to `share` of the strokes, the late and short ones first (Yu et al., 2017)."""
    offsets, owner = sketches.sketch_offsets, sketches.sketch_of_stroke
    counts, place = np.diff(offsets), ragged.positions(offsets)
    lengths = sketches.stroke_lengths()
    longest = np.maximum.reduceat(lengths, offsets[:-1])
    # In pixels the length would swamp the order, so both run from 0 to 1.
    detail = ORDER_WEIGHT * place / (counts - 1).clip(1)[owner]
    detail -= LENGTH_WEIGHT * lengths / np.where(longest, longest, 1)[owner]
    wanted = rng.uniform(0, share, len(counts)) * counts
    dropped = np.minimum(np.floor(wanted + rng.random(len(counts))), counts - 1)
    keep = np.empty(len(owner), bool)
    keep[np.lexsort((-detail, owner))] = place >= dropped[owner]
    return sketches.keep_points(keep[sketches.stroke_of_point])


@augmentation()
def shuffle_strokes(sketches: StrokeSeq, rng: Generator) -> StrokeSeq:
    """Draw the strokes in a random order."""
    return by_rank(sketches, rng.random(sketches.count("stroke")))[0]


@augmentation()
def reverse_strokes(sketches: StrokeSeq, rng: Generator, share: Share = 0.5) -> StrokeSeq:
    """Draw each stroke from its other end, with the chance `share`."""
    offsets, stroke = sketches.stroke_offsets, sketches.stroke_of_point
    turned = rng.random(sketches.count("stroke")) < share
    rows = np.arange(len(stroke))
    points = np.where(turned[stroke], offsets[stroke] + offsets[stroke + 1] - 1 - rows, rows)
    return sketches.gather(offsets, sketches.sketch_offsets, point=points)


@augmentation()
def scramble(sketches: StrokeSeq, rng: Generator, cuts: Share = 0.1) -> StrokeSeq:
    """Lift the pen at up to `cuts` of the points, then shuffle and reverse. The ink stays."""
    chance = (rng.uniform(-cuts, cuts, len(sketches)))[sketches.sketch_of_point]
    ends = sketches.stroke_ends
    cut = (rng.random(len(ends)) < chance) & ~ends & ~np.roll(ends, 1)
    # A cut point is there twice: it ends one stroke and starts the next.
    rows = np.arange(len(ends)).repeat(1 + cut)
    last = ragged.offsets_of(1 + cut)[:-1][ends | cut]
    pieces = sketches.gather(
        np.append(0, last + 1),
        ragged.offsets_of(ends | cut)[sketches.point_offsets],
        point=rows,
        stroke=sketches.stroke_of_point[ends | cut],
    )
    return reverse_strokes(shuffle_strokes(pieces, rng), rng)


@augmentation()
def stop_early(sketches: StrokeSeq, rng: Generator, least: Share = 0.3) -> StrokeSeq:
    """Stop drawing at a random share of the ink, from `least` to all of it."""
    return sketches.unfinished(rng.uniform(least, 1, len(sketches)))
