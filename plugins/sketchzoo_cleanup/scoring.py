"""How well lines match."""

import cv2
import numpy as np
from numpy.typing import NDArray

from sketchzoo.sketch.ragged import Mask

SIDE = 256
"""Of the pictures that a model is measured on."""
NEAR = np.ones((3, 3), np.uint8)


def matches(made: Mask, wanted: Mask, counted: Mask) -> NDArray[np.int64]:
    """[pictures, 4]: the pixels made, those of them within a pixel of a wanted one, the pixels
    wanted, and those of them within a pixel of one that was made."""
    columns = []
    for own, other in ((made, wanted), (wanted, made)):
        near = np.stack([cv2.dilate(each.view(np.uint8), NEAR) for each in other]) > 0
        columns += [(own & counted).sum((1, 2)), (own & counted & near).sum((1, 2))]
    return np.column_stack(columns)


def f_score(counts: NDArray[np.int64]) -> float:
    """Over all the pictures' pixels together."""
    made, right, wanted, found = counts.sum(axis=0)
    precision, recall = right / max(made, 1), found / max(wanted, 1)
    return float(2 * precision * recall / max(precision + recall, 1e-12))
