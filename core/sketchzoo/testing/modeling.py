"""What a modeler promises besides."""

import numpy as np

from sketchzoo.testing.geometry import check_extreme_drawings_are_answered
from sketchzoo.testing.subject import Subject, TaskChecks, require


def check_a_solid_is_built(subject: Subject) -> None:
    solid = subject.model.build(subject.sketches[0])
    front, side = (np.asarray(solid.picture(turn, 64)) for turn in (0, 90))
    require((front != side).any(), "what is built looks the same from the front and the side")


CHECKS = TaskChecks(
    checks=(check_extreme_drawings_are_answered, check_a_solid_is_built),
    goal=lambda before, after: after >= before + 0.1,
)
