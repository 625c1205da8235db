"""Checks on strokes that a task takes up if it makes their promise."""

import numpy as np

from sketchzoo.sketch import StrokeSeq
from sketchzoo.testing.subject import Subject, require


def check_position_is_ignored(subject: Subject) -> None:
    sketches = subject.sketches
    shifts = np.random.default_rng(0).integers(-2000, 2000, (len(sketches), 2))
    moved = sketches.replace(points=sketches.points + shifts[sketches.sketch_of_point])
    subject.require_same(subject.answer(moved), "moving the sketches")


def check_scale_is_ignored(subject: Subject) -> None:
    sketches = subject.sketches
    factors = np.resize([1 / 256, 16, 1 / 4, 2], len(sketches))
    scaled = sketches.replace(points=sketches.points * factors[sketches.sketch_of_point, None])
    subject.require_same(subject.answer(scaled), "scaling the sketches")


def check_extreme_drawings_are_answered(subject: Subject) -> None:
    for drawing in extreme_drawings():
        subject.answer(drawing)


def extreme_drawings() -> StrokeSeq:
    """A dot, a level line, a point repeated, a long scribble and hundreds of strokes."""
    rng = np.random.default_rng(0)
    drawings = [
        [[(5, 5)]],
        [[(0, 7), (90, 7)]],
        [[(3, 3)] * 4],
        [rng.normal(size=(2000, 2)).cumsum(axis=0)],
        rng.uniform(0, 255, (300, 1, 2)) + rng.normal(0, 5, (300, 2, 2)),
    ]
    return StrokeSeq.from_lists(drawings)  # type: ignore[arg-type]


def require_own_points(result: StrokeSeq, given: StrokeSeq) -> None:
    require(result.to_lists() == given.to_lists(), "the result is not on the caller's own points")


INVARIANCES = (check_position_is_ignored, check_scale_is_ignored)
