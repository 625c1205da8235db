"""What a grouper promises besides."""

from sketchzoo.testing import geometry
from sketchzoo.testing.drawings import figures
from sketchzoo.testing.subject import Subject, TaskChecks, require

LEARNT = 0.95


def check_every_stroke_gets_a_group(subject: Subject) -> None:
    for sketches in (subject.sketches, geometry.extreme_drawings()):
        found = subject.model.group(sketches)
        geometry.require_own_points(found.strokes, sketches)
        gapless = all({*groups} == {*range(max(groups) + 1)} for groups in found.groups)
        require(gapless, "a sketch's groups are not numbered from 0 without gaps")


CHECKS = TaskChecks(
    checks=(*geometry.INVARIANCES, check_every_stroke_gets_a_group),
    examples=figures,
    goal=lambda before, after: after >= LEARNT,
)
