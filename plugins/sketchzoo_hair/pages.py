"""Reading a sketch of hair: its contour, its strokes and where it lies on the head."""

from functools import cache
from typing import NamedTuple

import cv2
import numpy as np

from sketchzoo import InputError, Raster, StrokeSeq
from sketchzoo.sketch import Preprocessing
from sketchzoo.sketch.ragged import Reals
from sketchzoo_hair import bust

CANVAS = 512
RED, BLUE, GREY = (220, 30, 30), (30, 60, 220), (170, 170, 170)
HUE = 40
"""A stroke is red or blue if that channel exceeds the others by this much."""
PALE, BROAD = 100, 0.05
"""A stroke with no darker channel, such as the head's, is left out. No line is this wide."""
FACE_TOP, FACE_WIDTH = -0.04, 0.15
MOST_STROKES = 1000
CROWN, BROW, WIDTH = -0.13, 0.115, 0.235
"""Hair that is fitted to the head starts at this y, and so far below that is so wide."""
CLOSED = 0.25
"""A line is a loop if its ends are nearer than this share of its size."""


class Page(NamedTuple):
    """In metres."""

    loops: list[Reals]
    strokes: list[Reals]

    def drawn(self) -> StrokeSeq:
        lines = [to_canvas(line) for line in (*self.loops, *self.strokes)]
        colors = [RED] * len(self.loops) + [BLUE] * len(self.strokes)
        return StrokeSeq.from_lists([lines], color=colors, canvas=[(CANVAS, CANVAS)])

    @classmethod
    def of(cls, drawn: StrokeSeq) -> Page:
        """The inverse of `drawn`."""
        assert drawn.color is not None
        lines, loops = _lines(drawn, to_metres(drawn.points / CANVAS)), drawn.color[:, 0] == RED[0]
        return cls(lines[: loops.sum()], lines[loops.sum() :])


class HairInput(Preprocessing, frozen=True):
    """Closed red contours, and blue strokes from root to tip, on the canvas of the head."""

    def __call__(self, sketches: StrokeSeq | Raster) -> StrokeSeq:
        if isinstance(sketches, Raster):
            raise InputError("got a picture; expected strokes with their colours, as in an SVG")
        return StrokeSeq.concat([_read(sketch).drawn() for sketch in sketches])


def to_canvas(points: Reals) -> Reals:
    return ((points - (0, bust.TOP)) / bust.SIDE + (0.5, 0)) * CANVAS


def to_metres(shares: Reals) -> Reals:
    return ((shares - (0.5, 0)) * bust.SIDE + (0, bust.TOP)).astype(np.float32)


@cache
def head(turn: float = 0) -> StrokeSeq:
    """The outlines of the bust, its face, nose and eyes, to draw over."""
    places = to_metres(np.linspace(0, 1, CANVAS)[:, None].repeat(2, axis=1))
    parts = bust.seen(turn, places[:, 0], places[:, 1])[2]
    regions = (parts >= 0, np.isin(parts, (0, 1, 5, 8, 9)), parts == 5, parts >= bust.EYES)
    lines = [
        np.concatenate([line, line[:1]])[:, 0]
        for region in regions
        for line in cv2.findContours(region.view(np.uint8), cv2.RETR_EXTERNAL, 1)[0]
    ]
    drawn = StrokeSeq.from_lists([lines], color=[GREY] * len(lines), canvas=[(CANVAS, CANVAS)])
    return drawn.simplify(0.9)


def _lines(sketch: StrokeSeq, points: Reals) -> list[Reals]:
    return np.split(points, sketch.stroke_offsets[1:-1])


def _read(sketch: StrokeSeq) -> Page:
    if (count := sketch.count("stroke")) > MOST_STROKES:
        raise InputError(f"the drawing has {count:,} strokes; expected at most {MOST_STROKES:,}")
    lines = _lines(sketch, sketch.points)
    r, g, b = np.zeros((3, count)) if sketch.color is None else sketch.color.T.astype(int)
    red, blue = r > np.maximum(1.4 * np.maximum(g, b), HUE + g), (b > r + HUE) & (b > g)
    dark = np.minimum(np.minimum(r, g), b) < PALE
    if not red.any():
        if blue.any() or not dark.any():
            raise InputError("the drawing has no red contour; draw one, as a red line")
        areas = [cv2.contourArea(cv2.convexHull(line)) for line in lines]
        red = np.arange(count) == np.where(dark, areas, -1).argmax()
    if (
        sketch.width is not None
        and (sketch.width[red] > BROAD * np.ptp(sketch.points, axis=0).max()).any()
    ):
        raise InputError("the contour is a filled area; draw it as a thin red line with no fill")
    if not blue.any():
        blue = ~red & dark
    loops = _loops([line for line, chosen in zip(lines, red, strict=True) if chosen])
    scale, shift = _placing(loops, sketch.canvas)
    strokes = [line * scale + shift for line, chosen in zip(lines, blue, strict=True) if chosen]
    return Page([loop * scale + shift for loop in loops], [*map(_from_the_root, strokes)])


def _loops(lines: list[Reals]) -> list[Reals]:
    """A contour may come in pieces. Each open one goes on with the piece that is nearest."""
    loops = []
    lines = sorted(lines, key=lambda line: np.ptp(line, axis=0).max())
    while lines:
        loop = lines.pop()
        while lines and (gap := np.hypot(*(loop[0] - loop[-1]))) > 0:
            ends = np.array([line[[0, -1]] for line in lines])
            apart = np.linalg.norm(ends - loop[-1], axis=2)
            apart[np.hypot(*np.diff(ends, axis=1)[:, 0].T) == 0] = np.inf
            if apart.min() >= gap * (1 if gap < CLOSED * np.ptp(loop, axis=0).max() else np.inf):
                break
            nearest, backwards = divmod(int(apart.argmin()), 2)
            loop = np.concatenate([loop, lines.pop(nearest)[:: -1 if backwards else 1]])
        loops.append(np.concatenate([loop, loop[:1]]))
    return loops


def _placing(loops: list[Reals], canvas: Reals | None) -> tuple[float, Reals]:
    """To metres: by the canvas if that puts the contour on the head, or else by a hole for the
    face, or else by the contour's own size."""
    contour = np.concatenate(loops)
    if canvas is not None and canvas[0, 0] == canvas[0, 1] > 0:
        placed = to_metres(contour / canvas[0, 0])
        (left, top), (right, _) = placed.min(axis=0), placed.max(axis=0)
        if bust.TOP - 0.01 < top < -0.09 and -0.27 < left < -0.05 and 0.05 < right < 0.27:
            return bust.SIDE / canvas[0, 0], to_metres(np.zeros(2, np.float32))
    size = max(float(np.ptp(contour, axis=0).max()), 1e-20)
    for hole in loops[1:2]:
        (left, top), (right, _) = hole.min(axis=0), hole.max(axis=0)
        inside = cv2.pointPolygonTest(loops[0], hole.mean(axis=0).tolist(), False) > 0
        if inside and 0.28 < (right - left) / np.ptp(contour[:, 0]).clip(1e-20) < 0.8:
            scale = FACE_WIDTH / (right - left)
            return scale, np.array([-(left + right) / 2 * scale, FACE_TOP - top * scale])
    dense = StrokeSeq.from_lists([[contour]]).resample(size / 128).points
    x, y = dense[dense[:, 1].argsort()].T
    left, right = np.minimum.accumulate(x), np.maximum.accumulate(x)
    wide = np.flatnonzero(right - left >= (y - y[0]) * WIDTH / BROW)[-1]
    scale = WIDTH / max(right[wide] - left[wide], size / 8)
    return scale, np.array([-(left[wide] + right[wide]) / 2 * scale, CROWN - y[0] * scale])


def _from_the_root(stroke: Reals) -> Reals:
    """One that starts far from the scalp and ends much nearer to it was drawn from its tip."""
    start, end = np.hypot(*(stroke[[0, -1]] - (0, -0.04)).T)
    return stroke[::-1] if start > 0.14 and end < start - 0.05 else stroke
