"""What a vectorizer promises besides."""

import numpy as np

from sketchzoo.testing import geometry
from sketchzoo.testing.subject import Subject, TaskChecks, require

SHIFT, ZOOM = (1024, -512), 4


def check_lines_are_on_the_callers_page(subject: Subject) -> None:
    """They move and grow with the strokes."""
    sketches = subject.sketches
    moved = sketches.replace(points=sketches.points * ZOOM + SHIFT)
    before, after = (subject.model.vectorize(s).drawable().bounds() for s in (sketches, moved))
    same = np.allclose(np.array(before) * ZOOM + SHIFT, after, atol=ZOOM)
    require(same, "the lines did not move with the strokes")


def check_each_picture_gets_lines(subject: Subject) -> None:
    """Whatever its size, and also beside strokes."""
    sketches = subject.sketches
    given = [sketches[0].render(61), sketches[1].render(300), sketches[2]]
    lines = subject.model.vectorize(given).drawable()
    require(len(lines) == 3, f"3 sketches gave {len(lines)} results")
    pages = None if lines.canvas is None else lines.canvas[:2, 0].tolist()
    require(pages == [61, 300], "the lines do not have their picture's page")


CHECKS = TaskChecks(
    checks=(
        *geometry.INVARIANCES,
        geometry.check_extreme_drawings_are_answered,
        check_lines_are_on_the_callers_page,
        check_each_picture_gets_lines,
    ),
    goal=lambda before, after: after < 0.75 * before,
)
