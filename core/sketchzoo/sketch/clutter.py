"""Telling a drawing from the other marks on its page: grain, specks, frames and captions."""

import math

import cv2
import numpy as np

from sketchzoo.sketch.images import Bytes
from sketchzoo.sketch.paper import enlarge, square
from sketchzoo.sketch.ragged import Mask

LARGEST = 1200
FAINT, FIRM = 40, 100
"""Of 255, the ink that may belong to a mark, and the ink that a mark on paper must reach."""


class Marks:
    """The connected pieces of ink. Piece 0 is the paper."""

    def __init__(self, ink: Bytes) -> None:
        step = math.ceil(max(ink.shape) / LARGEST)
        self.shape = ink.shape
        self.ink = cv2.dilate(ink, square(step))[::step, ::step] if step > 1 else ink
        self.mask = (self.ink > FAINT).view(np.uint8)
        self.count, labels, stats, _ = cv2.connectedComponentsWithStats(self.mask)
        self.labels = np.asarray(labels, np.int32)
        self.low, self.sides, self.area = stats[:, :2], stats[:, 2:4], stats[:, 4]
        self.high = self.low + self.sides
        self.real = np.arange(self.count) > 0

    def share(self, values: np.ndarray) -> np.ndarray:
        """The mean over each piece of a value per pixel."""
        inked = self.mask > 0
        return np.bincount(self.labels[inked], values[inked], self.count) / self.area.clip(1)

    def within(self, others: Mask, margin: float = 0) -> Mask:
        """The pieces that reach into the box around the others."""
        low, high = self.low[others].min(axis=0), self.high[others].max(axis=0)
        room = margin * (high - low).max()
        return self.real & ((self.high > low - room) & (self.low < high + room)).all(axis=1)

    def pixels(self, pieces: Mask) -> Mask:
        """Where these pieces lie in the full picture, with their soft edges."""
        grown = cv2.dilate(pieces.take(self.labels).view(np.uint8), square(3))
        return enlarge(grown > 0, self.shape)


def without_specks(ink: Bytes) -> Bytes:
    """For a photograph: firm marks that are long, or that lie near long ones."""
    marks = Marks(ink)
    firm = marks.real & (marks.share(marks.ink > FIRM) > 0)
    size = marks.sides.max(axis=1)
    long = firm & (size >= max(0.02 * max(marks.ink.shape), size[firm].max(initial=0) / 8))
    if not long.any():
        return np.zeros_like(ink)
    # A light pencil line falls into faint pieces, which still lie among the firm ones.
    kept = (firm | (size > size[long].max() / 25)) & marks.within(long, margin=0.1)
    return ink * marks.pixels(kept)


def without_widgets(ink: Bytes, in_window: bool) -> Bytes:
    """For a screenshot: no ruled frames finer than the pen, and no lines of text beside them."""
    marks = Marks(ink)
    longest = max(marks.ink.shape)
    wide = marks.real & (marks.sides > 0.4 * np.array(marks.ink.shape[::-1])).any(axis=1)
    if marks.count < 3 or longest < 100:
        return ink
    frames = wide & (_ruled(marks, longest // 30) > 0.97)
    if frames.any():
        frames &= _ruled(marks, longest // 3) > 0.5
    rest = marks.real & ~frames
    if not rest.any() or not (in_window or frames.any()):
        return ink
    main = np.flatnonzero(rest)[marks.sides[rest].sum(axis=1).argmax()]
    weight = marks.share(cv2.blur(marks.ink, (9, 9)))
    frames &= weight < 0.6 * weight[main]
    if not (in_window or frames.any()):
        return ink
    kept = marks.real & ~frames
    for frame in np.flatnonzero(frames):
        if (marks.low[frame] < marks.low[main]).all() & (
            marks.high[frame] > marks.high[main]
        ).all():
            kept &= marks.within(np.arange(marks.count) == frame)
    text = _text(marks, kept)
    if (kept & ~text).any():
        kept &= ~text | marks.within(kept & ~text)
    return ink * marks.pixels(kept)


def _ruled(marks: Marks, length: int) -> np.ndarray:
    """The share of each piece that lies in exactly level or upright runs of this length."""
    run = np.ones((1, max(length, 9) | 1), np.uint8)
    level, upright = (cv2.morphologyEx(marks.mask, cv2.MORPH_OPEN, way) for way in (run, run.T))
    return marks.share(np.maximum(level, upright))


def _text(marks: Marks, among: Mask) -> Mask:
    """Small pieces that follow each other closely in a row."""
    tallest = max(max(marks.ink.shape) // 25, 12)
    small = among & (marks.sides[:, 1] <= tallest) & (marks.sides[:, 0] <= 4 * tallest)
    letters = small.take(marks.labels)
    smeared = cv2.dilate(letters.view(np.uint8), np.ones((3, tallest | 1), np.uint8))
    count, rows, stats, _ = cv2.connectedComponentsWithStats(smeared)
    row = np.zeros(marks.count, np.int64)
    row[marks.labels[letters]] = rows[letters]
    is_text = (np.bincount(row[small], minlength=count) >= 3) & (stats[:, 2] > 2 * stats[:, 3])
    return small & is_text[row]
