"""What a gap filler promises besides."""

import numpy as np

from sketchzoo.testing import Subject, TaskChecks, require
from sketchzoo_sketchbert.gaps import broken


def check_gaps_are_bridged(subject: Subject) -> None:
    """The given strokes stay, and each new one joins its neighbours."""
    given = broken(subject.sketches, np.random.default_rng(0), chance=1).sketches
    filled = subject.model.fill(given, threshold=0)
    for before, after in zip(given.to_lists(), filled.to_lists(), strict=True):
        require(after[::2] == before, "filling changed the given strokes, or left a gap open")
        for first, new, last in zip(before, after[1::2], before[1:], strict=False):
            require([new[0], new[-1]] == [first[-1], last[0]], "a new stroke misses an end")


CHECKS = TaskChecks(
    checks=(check_gaps_are_bridged,), goal=lambda before, after: after < 0.8 * before
)
