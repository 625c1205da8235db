"""From a value for each point of a sketch to a value for each pixel of its picture."""

import cv2
import numpy as np
from numpy.typing import NDArray

from sketchzoo.sketch.ragged import Floats, Mask
from sketchzoo.sketch.strokes import StrokeSeq

Numbers = NDArray[np.int32]
GAP = 0.04
"""An outline still encloses a region if its gaps are under this share of the drawing's size."""


def nearest_point(points: Floats, shape: tuple[int, ...]) -> Numbers:
    """[height, width]: the index of the point that lies nearest to each pixel."""
    columns, rows = points.astype(int).clip(0, (shape[1] - 1, shape[0] - 1)).T
    bare = np.ones(shape, np.uint8)
    bare[rows, columns] = 0
    _, labels = cv2.distanceTransformWithLabels(
        bare, cv2.DIST_L2, 5, labelType=cv2.DIST_LABEL_PIXEL
    )
    seeds = np.asarray(labels, np.int32)
    index = np.zeros(len(points) + 1, np.int32)
    index[seeds[rows, columns]] = np.arange(len(points))
    return index.take(seeds)


def nearest_part(sketch: StrokeSeq, shape: tuple[int, ...]) -> Numbers:
    """[height, width]: the part of the nearest line of one sketch, whose units are pixels."""
    dense = sketch.resample(1)
    assert dense.part is not None
    return dense.part.take(nearest_point(dense.points, shape))


def fill(parts: Numbers, ink: Mask) -> Numbers:
    """`parts` on the ink and -1 outside. A region has the part that most of its outline has."""
    extent = max(cv2.boundingRect(ink.view(np.uint8))[2:])
    reach = GAP * extent / 2
    margin = int(reach) + 2
    paper = np.pad(~ink, margin, constant_values=True).view(np.uint8)
    clear = cv2.distanceTransform(paper, cv2.DIST_L2, 5) > reach
    # Each pixel of paper joins the nearest clear area, so regions reach back to the lines.
    _, regions = cv2.distanceTransformWithLabels((~clear).view(np.uint8), cv2.DIST_L2, 5)
    regions = np.asarray(regions, np.int32)
    padded, filling = np.pad(parts, margin, "edge"), np.full(regions.max() + 1, -1, np.int32)
    outlines, family = cv2.findContours(clear.view(np.uint8), cv2.RETR_CCOMP, cv2.CHAIN_APPROX_NONE)
    for outline, (*_, parent) in zip(outlines, family[0], strict=True):
        columns, rows = outline[:, 0].T
        if parent < 0 and rows.min() > 0:
            filling[regions[rows[0], columns[0]]] = (
                np.bincount(padded[rows, columns] + 1).argmax() - 1
            )
    filled = filling.take(regions)
    # What is too narrow to have a clear area of its own, and is closed, takes its nearest line's.
    rooms = np.asarray(cv2.connectedComponents(paper, connectivity=4)[1], np.int64)
    narrow = (np.bincount(rooms[clear], minlength=rooms.max() + 1) == 0).take(rooms)
    return np.where(narrow, padded, filled)[margin:-margin, margin:-margin]
