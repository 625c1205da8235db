"""Telling a page's figure from its motion marks."""

import cv2
import numpy as np

from sketchzoo import Raster, StrokeSeq
from sketchzoo.sketch import DrawnInput
from sketchzoo.sketch.ragged import Floats, Mask
from sketchzoo.sketch.rendering import render_places

MARKS = 3
"""The channels of the marks: their ink, the pen's progress along them, and their size."""
SIDE, TOUCHING = 128, 0.07
"""Strokes are one thing if they come within this share of the page's height of each other."""
CLOSED = 0.3


class PageInput(DrawnInput, frozen=True):
    """Strokes in the unit square, with part 0 for the figure and 1 for its motion marks."""

    size: int = 48
    pen: float = 1.3

    def __call__(self, sketches: StrokeSeq | Raster) -> StrokeSeq:
        view = sketches.trace().normalize()
        marks = np.concatenate([*map(_marks, view)])
        return view.replace(part=marks[view.stroke_of_point])

    def drawn(self, view: StrokeSeq) -> Floats:
        """[pages, 1 + MARKS, size, size]: the figure and the marks, each filling the square."""
        assert view.part is not None
        pages = np.zeros((len(view), 1 + MARKS, self.size, self.size), np.float32)
        figures, marking = view.keep_points(view.part == 0), view.part == 1
        pages[:, :1] = figures.render(self.size, self.pen).pixels
        if (marked := np.logical_or.reduceat(marking, view.point_offsets[:-1])).any():
            marks = view[marked].keep_points(marking[marked[view.sketch_of_point]]).resample(0.02)
            ink, places = render_places(marks, self.size, self.pen)
            along = places / np.diff(marks.point_offsets)[:, None, None]
            size = np.log2(_size(marks) / _size(figures[marked])).clip(-3, 3)[:, None, None] / 2
            pages[marked, 1:] = np.stack([ink, ink * (2 * along - 1), ink * size], axis=1)
        return pages


def _size(sketches: StrokeSeq) -> Floats:
    low, high = sketches.bounds()
    return (high - low).max(axis=1).clip(1e-3)


def _marks(page: StrokeSeq) -> Mask:
    """[strokes]. The figure is the tallest, inkiest clump of one colour. Other strokes are marks,
    unless they have its colour and are loops, such as a head, or lie within it."""
    placed = page.replace(points=page.points * (SIDE - 1) + 0.5)
    firsts, lasts = page.stroke_offsets[:-1], page.stroke_offsets[1:] - 1
    ink = (
        placed.render(
            SIDE, max(TOUCHING * float(np.ptp(placed.points[:, 1])), 2), fit=False
        ).pixels[0, 0]
        > 0.4
    )
    clumps = cv2.connectedComponents(ink.view(np.uint8))[1][
        *placed.points[firsts].astype(int).T[::-1]
    ]
    colours = 0 * clumps if page.color is None else page.color // 96 @ np.array([1, 3, 9])
    group = np.unique(27 * clumps + colours, return_inverse=True)[1]
    low, high = (each.reduceat(page.points, firsts) for each in (np.minimum, np.maximum))
    tops, bottoms = np.ones(group.max() + 1), np.zeros(group.max() + 1)
    np.minimum.at(tops, group, low[:, 1])
    np.maximum.at(bottoms, group, high[:, 1])
    figure = group == (np.bincount(group, page.stroke_lengths()) * (bottoms - tops)).argmax()
    gaps = np.linalg.norm(page.points[firsts] - page.points[lasts], axis=1)
    loop = (gaps < CLOSED * (high - low).max(axis=1)) & (np.bincount(group)[group] == 1)
    within = ((low >= low[figure].min(axis=0)) & (high <= high[figure].max(axis=0))).all(axis=1)
    return ~(figure | (colours == colours[figure][0]) & (loop | within))
