"""From broken lines to whole ones."""

from collections.abc import Iterator

import cv2
import numpy as np
from numpy.random import Generator

from sketchzoo import Raster, StrokeSeq
from sketchzoo.sketch.ragged import Floats, Mask
from sketchzoo_cleanup.model import Cleaner, Pairs
from sketchzoo_cleanup.pages import SPACING, drawn, placed

GAPS = (5, 20)
"""The least and the most that an erased patch measures, in pixels."""
INK_PER_GAP = (50, 250)
CLOSINGS = (5, 9, 13, 17, 23)


class Inpainter(Cleaner):
    metric, rival = "F-score in the gaps", "morphological closing"

    def pairs(self, sketches: StrokeSeq, side: int, whole: bool, rng: Generator) -> Pairs:
        clean = placed(sketches, side, whole, rng)
        wanted, erased = (
            drawn(clean, side, (1, 4.2), rng),
            np.zeros((len(clean), side, side), np.uint8),
        )
        owner = clean.sketch_of_point
        chance = SPACING / rng.uniform(*INK_PER_GAP, len(clean))[owner]
        on_page = (abs(clean.points - side / 2) < side / 2).all(axis=1)
        for point in np.flatnonzero(on_page & (rng.random(len(owner)) < chance)):
            x, y = (clean.points[point] + rng.normal(0, 1, 2)).astype(int).tolist()
            a, b = (rng.integers(GAPS[0], GAPS[1] + 1, 2) // 2).tolist()
            if rng.random() < 0.5:
                cv2.rectangle(erased[owner[point]], (x - a, y - b), (x + a, y + b), 1, cv2.FILLED)
            else:
                cv2.circle(erased[owner[point]], (x, y), a, 1, cv2.FILLED)
        darkness = 1 - 0.5 * rng.random((len(clean), 1, 1), np.float32) ** 4
        return Pairs(wanted * darkness * (erased == 0), wanted, erased > 0)

    def translated(self, view: Raster) -> Raster:
        made = super().translated(view).pixels
        for (given,), (result,) in zip(view.pixels, made, strict=True):
            result[_only_beside(given, result)] = 0
        return view.replace(pixels=np.maximum(made, view.pixels, out=made))

    def rivals(self, given: Floats) -> Iterator[Mask]:
        lines = (given > given.max(axis=(1, 2), keepdims=True) / 2).view(np.uint8)
        for size in CLOSINGS:
            disc = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (size, size))
            yield np.stack([cv2.morphologyEx(each, cv2.MORPH_CLOSE, disc) for each in lines]) > 0


def _only_beside(given: Floats, made: Floats) -> Mask:
    """What the network drew on and along the lines that were there, away from any gap."""
    square = np.ones((3, 3), np.uint8)
    near = cv2.dilate((given > given.max() / 8).view(np.uint8), square) > 0
    return cv2.dilate(((made > 0.5) & ~near).view(np.uint8), square, iterations=2) == 0
