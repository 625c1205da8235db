"""What a generator promises besides."""

import numpy as np

from sketchzoo.sketch import StrokeSeq
from sketchzoo.testing import geometry
from sketchzoo.testing.subject import Subject, TaskChecks, require

LEARNT = 1.0


def check_samples_follow_the_seed(subject: Subject) -> None:
    first, again, other = (subject.model.sample(n=2, seed=seed).to_lists() for seed in (0, 0, 1))
    require(len(first) == 2, f"n=2 gave {len(first)} sketches")
    require(first == again, "one seed gave two results")
    require(first != other, "two seeds gave one result")


def check_the_given_strokes_stay(subject: Subject) -> None:
    model, extreme = subject.model, geometry.extreme_drawings()
    given = StrokeSeq.concat([subject.sketches[:2].unfinished(0.5), extreme])
    whole = model.complete(given, model.labels[0] if model.conditional else None, seed=0)
    for before, after in zip(given.to_lists(), whole.to_lists(), strict=True):
        require(after[: len(before)] == before, "completing changed the given strokes")
    require((np.diff(whole.sketch_offsets - given.sketch_offsets) > 0).all(), "nothing was added")


CHECKS = TaskChecks(
    checks=(*geometry.INVARIANCES, check_samples_follow_the_seed, check_the_given_strokes_stay),
    goal=lambda before, after: after < before - LEARNT,
)
