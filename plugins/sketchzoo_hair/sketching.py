"""A sketch of hair such as a person might draw, traced from its view."""

import cv2
import numpy as np

from sketchzoo.sketch.ragged import Reals
from sketchzoo_hair.fields import FULL, Grid
from sketchzoo_hair.following import followed
from sketchzoo_hair.pages import Page
from sketchzoo_hair.strands import smoothed

FINE, SPECK = 4, 3
"""The contour is found at so many pixels a cell. It leaves out patches of so few cells."""
STROKES, TRIES = (3, 9), 24
SHAKE = 0.12
"""How far the hand strays, in cells."""


def sketch_of(view: Reals, grid: Grid, rng: np.random.Generator) -> Page:
    mask = (np.linalg.norm(view, axis=0) > FULL).astype(np.float32)
    lines = _contours(mask), _strokes(view, mask, rng)
    return Page(*([grid.metres(_shaken(line, rng)) for line in some] for some in lines))


def _contours(mask: Reals) -> list[Reals]:
    fine = cv2.GaussianBlur(cv2.resize(mask, None, fx=FINE, fy=FINE), (0, 0), FINE / 2)
    found = cv2.findContours((fine > 0.42).view(np.uint8), cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)[0]
    large = [line[::3, 0] for line in found if cv2.contourArea(line) > SPECK * FINE**2]
    return [(np.concatenate([line, line[:1]]) + 0.5) / FINE - 0.5 for line in large]


def _strokes(view: Reals, mask: Reals, rng: np.random.Generator) -> list[Reals]:
    """Each is the path that lies farthest from the earlier ones."""
    cells = np.argwhere(mask)[:, ::-1]
    starts = np.pad(cells[rng.integers(len(cells), size=TRIES)], [(0, 0), (0, 1)])
    ways = np.pad(view, [(0, 1), (0, 0), (0, 0)])[:, None]
    back, on = (followed(s * ways, mask[None], starts, 2 * len(mask)) for s in (-1, 1))
    paths = np.concatenate([back[:, ::-1], on], axis=1)[..., :2]
    lines = [path[np.diff(path, axis=0, prepend=-9).any(axis=1)] for path in paths]
    clear, strokes = np.full(mask.shape, 255, np.uint8), []
    for _ in range(rng.integers(*STROKES)):
        room = cv2.distanceTransform(clear, cv2.DIST_L1, 3).clip(0, 4) ** 2
        cells_of = [
            (*line.round().astype(int).clip(0, np.array(mask.shape[::-1]) - 1).T[::-1],)
            for line in lines
        ]
        best = int(np.argmax([room[at].sum() for at in cells_of]))
        clear[cells_of[best]], line = 0, lines.pop(best)
        first, last = (rng.uniform(0, 0.15, 2) * len(line)).astype(int)
        strokes.append(line[first : len(line) - last])
    return strokes


def _shaken(line: Reals, rng: np.random.Generator) -> Reals:
    phases = np.linspace(0, 2 * np.pi, len(line))[:, None]
    shake = rng.normal(0, SHAKE, 2) + sum(
        rng.normal(0, SHAKE, 2) * np.sin(waves * phases) for waves in (1, 2)
    )
    return smoothed((line + shake)[None], 3)[0].astype(np.float32)
