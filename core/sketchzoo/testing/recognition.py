"""What a recogniser promises besides."""

import numpy as np
import torch
from PIL import Image

from sketchzoo.testing import geometry
from sketchzoo.testing.subject import Subject, TaskChecks, require, spread, variation

PICTURE_SIZE = 128
LEAST_SHARE = 0.02
"""Answers to pictures vary by at least this share of what answers to strokes do."""
LEARNT = 0.9


def check_pictures_are_accepted(subject: Subject) -> None:
    """As a `Raster`, and as dark ink on white pictures of different sizes."""
    sketches = subject.sketches[:4]
    sizes = PICTURE_SIZE + 16 * np.arange(len(sketches))
    inks = [each.render(size, 3).pixels[0, 0] for each, size in zip(sketches, sizes, strict=True)]
    images = [Image.fromarray((255 * (1 - ink)).astype(np.uint8)) for ink in inks]
    for pictures in (sketches.render(PICTURE_SIZE, 3), images):
        share = variation(subject.answer(pictures)) / spread(subject.answers)
        require(share > LEAST_SHARE, "different pictures all get the same answer")
    subject.answer([sketches[0], images[0]])


def check_predictions_follow_logits(subject: Subject) -> None:
    labels, logits = subject.model.labels, subject.answers
    require(logits.shape[1] == len(labels), f"{logits.shape[1]} logits for {len(labels)} labels")
    guesses = subject.model.predict(subject.sketches, top_k=len(labels))
    complete = all(sorted(row) == sorted(labels) for row in guesses.labels)
    require(complete, "a full ranking does not hold each label once")
    require((np.diff(guesses.scores) <= 0).all(), "the best guess does not come first")
    place = {label: index for index, label in enumerate(labels)}
    ranked = np.array([[place[label] for label in row] for row in guesses.labels])
    expected = np.take_along_axis(torch.tensor(logits).softmax(dim=1).numpy(), ranked, axis=1)
    require(
        np.allclose(guesses.scores, expected, rtol=1e-3, atol=1e-6),
        "the scores are not the probabilities of their labels",
    )


CHECKS = TaskChecks(
    checks=(
        geometry.check_position_is_ignored,
        geometry.check_scale_is_ignored,
        geometry.check_extreme_drawings_are_answered,
        check_pictures_are_accepted,
        check_predictions_follow_logits,
    ),
    goal=lambda before, after: after >= LEARNT,
)
