"""What a page says about the hair: where it is, how it flows and how it curls."""

from typing import NamedTuple

import cv2
import numpy as np

from sketchzoo.sketch.ragged import Reals
from sketchzoo_hair.bust import unit
from sketchzoo_hair.fields import Grid
from sketchzoo_hair.pages import Page
from sketchzoo_hair.strands import evenly, travelled

FINE = 4
SPACING, CALM = 0.002, 0.042
"""A stroke is read at such steps, and its flow is what stays of it under a blur this wide."""
MOST_STEPS = 2048
SLIGHTEST, FEWEST_TURNS = 0.002, 4
"""A stroke curls if it strays so far from its flow, and crosses it so often."""
FACE, FEATURES = ((0, 0.08), (0.07, 0.115)), (slice(0.04, 0.17), 0.04)
"""The face as an ellipse, and the heights and the half width of its eyes, nose and mouth."""
NECK = 0.047
AGAIN = 0.7
"""A loop that overlaps the contour by more than this goes over it again, and is no hole."""


class Curl(NamedTuple):
    radius: float
    period: float


def hints(page: Page, grid: Grid, turn: float) -> Reals:
    """[3, height, width]: the direction of the strokes where they pass, and the hair's mask."""
    found = np.zeros((*grid.shape[1:], 2), np.float32)
    for flow, _ in map(_flow, page.strokes):
        columns, rows = grid.cells(flow).round().astype(int).T
        on = (rows >= 0) & (rows < len(found)) & (columns >= 0) & (columns < found.shape[1])
        np.add.at(found, (rows[on], columns[on]), np.gradient(flow, axis=0)[on])
    return np.stack([*unit(found).transpose(2, 0, 1), _mask(page, grid, turn)])


def curl_of(page: Page) -> Curl | None:
    """The usual curl, if most of the ink has one."""
    flows = [*map(_flow, page.strokes)]
    curls = [curl for _, curl in flows if curl]
    if sum(len(flow) * (1 if curl else -1) for flow, curl in flows) <= 0:
        return None
    return Curl(*np.median(curls, axis=0).tolist())


def _mask(page: Page, grid: Grid, turn: float) -> Reals:
    _, height, width = grid.shape
    fine = np.zeros((height * FINE, width * FINE), np.uint8)
    corners = [((grid.cells(loop) + 0.5) * FINE - 0.5).clip(-1e4, 1e4) for loop in page.loops]
    for each in corners:
        cv2.fillPoly(loop := np.zeros_like(fine), [each.round().astype(np.int32)], (1,))
        again = (loop & fine).sum() > AGAIN * (loop | fine).sum()
        fine = fine | loop if again else fine ^ loop
    mask = fine.reshape(height, FINE, width, FINE).mean(axis=(1, 3), dtype=np.float32)
    x, y = np.meshgrid(grid.axis(0), grid.axis(1))
    (heights, half), ((_, middle), (across, down)) = FEATURES, FACE
    features = (y > heights.start) & (y < heights.stop) & (abs(x) < half)
    if not turn and mask[features].mean() > 0.5:  # Only the outer line was drawn.
        below = (y > middle) & (abs(x) < np.interp(y, [0.24, 0.3], [NECK, across]))
        mask[(np.hypot(x / across, (y - middle) / down) < 1) | below] = 0
    return mask


def _flow(stroke: Reals) -> tuple[Reals, Curl | None]:
    steps = int(np.clip(travelled(stroke[None])[0, -1] / SPACING, 2, MOST_STEPS))
    [line] = evenly(stroke[None], steps)
    once = _blurred(line)
    flow = 2 * once - _blurred(once)  # Blurring alone would pull a bend inwards.
    way, off = unit(np.gradient(flow, axis=0)), line - flow
    aside = way[:, 0] * off[:, 1] - way[:, 1] * off[:, 0]
    turns = np.count_nonzero(np.diff(np.sign(aside[abs(aside) > SLIGHTEST])))
    if turns < FEWEST_TURNS:
        return line, None
    return flow, Curl(2**0.5 * float(aside.std()), 2 * travelled(flow[None])[0, -1] / (turns + 1))


def _blurred(line: Reals) -> Reals:
    sigma = CALM / SPACING
    reach = int(3 * sigma)
    padded = np.pad(line, [(reach, reach), (0, 0)], "reflect", reflect_type="odd")
    return np.asarray(cv2.GaussianBlur(padded, (1, 2 * reach + 1), sigma))[reach:-reach]
