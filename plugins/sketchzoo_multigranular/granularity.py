"""A sketch at three levels of detail."""

from numpy.random import Generator

from sketchzoo import StrokeSeq


def granularities(sketches: StrokeSeq, rng: Generator) -> StrokeSeq:
    """Keep the first third, two thirds or all of the ink."""
    return sketches.unfinished(rng.integers(1, 4, len(sketches)) / 3)
