"""What an abstraction model promises besides."""

import numpy as np

from sketchzoo.testing import geometry
from sketchzoo.testing.subject import Subject, TaskChecks, require


def check_the_budget_is_kept(subject: Subject) -> None:
    for sketch in subject.sketches:
        for keep in (0.25, 0.5, 1):
            kept = subject.model.abstract(sketch, keep)
            own = {*map(tuple, kept.points)} <= {*map(tuple, sketch.points)}
            require(own, "the result has a point that the sketch has not")
            gap = abs(kept.stroke_lengths().sum() - keep * sketch.stroke_lengths().sum())
            require(gap <= sketch.segment_lengths().max(), f"keep={keep} kept another share of ink")


def check_no_stroke_is_lost(subject: Subject) -> None:
    """Reordering keeps them all, and each has a saliency."""
    for sketches in (subject.sketches, geometry.extreme_drawings()):
        before, after = sketches.to_lists(), subject.model.reorder(sketches).to_lists()
        require([*map(sorted, before)] == [*map(sorted, after)], "reordering changed the strokes")
        values = subject.model.saliency(sketches).values
        require([*map(len, values)] == [*map(len, before)], "a stroke has no saliency")
        require((abs(np.concatenate(values) - 0.5) <= 0.5).all(), "a saliency is not from 0 to 1")
        require(len(subject.model.abstract(sketches, 0.01)) == len(sketches), "a sketch vanished")


CHECKS = TaskChecks(
    checks=(*geometry.INVARIANCES, check_the_budget_is_kept, check_no_stroke_is_lost)
)
