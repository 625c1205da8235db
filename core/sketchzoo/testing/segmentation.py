"""What a segmenter promises besides."""

import numpy as np

from sketchzoo.testing import geometry
from sketchzoo.testing.drawings import figures
from sketchzoo.testing.subject import Subject, TaskChecks, require

LEARNT = 0.9


def check_every_point_gets_a_part(subject: Subject) -> None:
    """On the caller's own points, however few or many they are."""
    model = subject.model
    category = model.labels[0]
    for sketches in (subject.sketches, geometry.extreme_drawings()):
        found = model.segment(sketches, category)
        geometry.require_own_points(found.strokes, sketches)
        parts = np.arange(len(model.parts[category]))
        require(np.isin(found.strokes.part, parts).all(), "a point has no part of its category")


CHECKS = TaskChecks(
    checks=(*geometry.INVARIANCES, check_every_point_gets_a_part),
    examples=figures,
    goal=lambda before, after: after >= LEARNT,
)
