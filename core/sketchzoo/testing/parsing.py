"""What a parser promises besides."""

import numpy as np

from sketchzoo.testing import segmentation
from sketchzoo.testing.drawings import figures
from sketchzoo.testing.subject import Subject, TaskChecks, require


def check_every_pixel_of_ink_gets_a_part(subject: Subject) -> None:
    """In the caller's own picture, which need not be square."""
    square = subject.sketches[:2].render(120, 3)
    pictures = square.replace(pixels=np.pad(square.pixels, [(0, 0), (0, 0), (0, 0), (50, 9)]))
    found = subject.model.parse(pictures, subject.model.labels[0])
    for (pixels,), ink, regions in zip(pictures.pixels, found.ink, found.regions, strict=True):
        require(ink.shape == regions.shape == pixels.shape, "the result has another size")
        require((ink[pixels > 0.5] >= 0).all(), "a pixel of ink has no part")
        require((ink[pixels == 0] < 0).all(), "a pixel of paper is taken for ink")
        require((regions == ink)[ink >= 0].all(), "filling the regions changed the ink's parts")


CHECKS = TaskChecks(
    checks=(*segmentation.CHECKS.checks, check_every_pixel_of_ink_gets_a_part),
    examples=figures,
    goal=lambda before, after: after >= 0.8,
)
