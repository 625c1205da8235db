"""Learned abstraction as an augmentation."""

from functools import cache

import numpy as np
from numpy.random import Generator

from sketchzoo import StrokeSeq, load
from sketchzoo.sketch.augmenting import Share, augmentation
from sketchzoo.sketch.cutting import keep_best
from sketchzoo.tasks import NO_GOAL, Abstractor


@cache
def _policy() -> Abstractor:
    return load("zoo:abstraction", task="abstraction")


@augmentation()
def abstract(sketches: StrokeSeq, rng: Generator, least: Share = 0.5) -> StrokeSeq:
    """Keep the ink that matters most: a random share of it, from `least` to all."""
    keep = 1 - rng.uniform(0, 1 - least, len(sketches))
    return keep_best(sketches, _policy().worth(sketches, keep, np.full(len(keep), NO_GOAL)), keep)
