"""From rough sketches to clean lines."""

from collections.abc import Iterator
from itertools import product

import cv2
import numpy as np
from numpy.random import Generator

from sketchzoo import StrokeSeq
from sketchzoo.sketch.ragged import Floats, Mask
from sketchzoo_cleanup.model import Cleaner, Pairs
from sketchzoo_cleanup.overdrawing import overdrawn
from sketchzoo_cleanup.pages import placed

PEN = 2.0
BLURS, THRESHOLDS = (0.7, 1.2, 2.0), (0.25, 0.35, 0.45, 0.55)


class Simplifier(Cleaner):
    metric, rival = "line F-score", "blur and threshold"

    def pairs(self, sketches: StrokeSeq, side: int, whole: bool, rng: Generator) -> Pairs:
        clean = placed(sketches, side, whole, rng)
        wanted = clean.render(side, PEN, fit=False).pixels[:, 0]
        return Pairs(overdrawn(clean, side, rng), wanted, np.ones(wanted.shape, bool))

    def rivals(self, given: Floats) -> Iterator[Mask]:
        for blur, threshold in product(BLURS, THRESHOLDS):
            blurred = np.stack([cv2.GaussianBlur(each, (0, 0), blur) for each in given])
            yield blurred > threshold * blurred.max(axis=(1, 2), keepdims=True)
