"""Plain sketches for photos, borrowed from a large set of drawings that have no photos."""

import dataclasses
from collections.abc import Callable

import cv2
import numpy as np
import torch

from sketchzoo import StrokeSeq
from sketchzoo.sketch.ragged import Floats
from sketchzoo.tasks import Album
from sketchzoo.tasks.album import form_of

EACH, SIDE = 8, 32
"""So many drawings for each photo, compared at this size."""
PROPORTION, SURE = 0.03, 0.4
"""What another ratio of sides costs, and the least chance at which a drawing counts as known."""


def borrowed(album: Album, drawings: StrokeSeq, chance: Callable[[StrokeSeq], Floats]) -> StrokeSeq:
    """For each photo in turn the drawings that are most like it, in its pixels.

    A drawing is bent onto the photo's edges if it keeps its `chance` of being recognised.
    """
    drawings = drawings + drawings.replace(points=drawings.points * (-1, 1))
    drawings = drawings[chance(drawings) >= SURE]
    low, high = drawings.bounds()
    sides, owner = (high - low).clip(1e-3), drawings.sketch_of_point
    unit = drawings.replace(points=(drawings.points - low[owner]) / sides[owner])
    drawn = unit.replace(points=unit.points * (SIDE - 1) + 0.5).render(SIDE, 1, fit=False).pixels

    edges = album.edges()
    edges[~edges.any(axis=(1, 2))] = 1
    boxes = np.array([cv2.boundingRect((each > 0).view(np.uint8)) for each in edges])
    cut = [
        cv2.resize(each[y : y + height, x : x + width], (SIDE, SIDE)) > 0.3
        for each, (x, y, width, height) in zip(edges, boxes, strict=True)
    ]
    forms = [form_of(ink).flatten(1) for ink in (np.array(cut, np.float32), drawn[:, 0])]
    ratios = np.log(boxes[:, 2:3] / boxes[:, 3:]) - np.log(sides[:, 0] / sides[:, 1])
    unlike = (
        torch.cdist(forms[0], forms[1]).square().numpy() / forms[0].shape[1]
        + PROPORTION * ratios**2
    )
    chosen = unlike.argsort(axis=1)[:, :EACH]
    photos, fitted = np.indices(chosen.shape)[0].ravel(), unit[chosen.ravel()]
    box = boxes[photos][fitted.sketch_of_point]
    fitted = fitted.replace(points=box[:, :2] + fitted.points * box[:, 2:])

    bent = dataclasses.replace(album, sketches=fitted, photos=album.photos[photos]).aligned()
    return (bent + fitted)[np.arange(len(bent)) + len(bent) * (chance(bent) < SURE)]
