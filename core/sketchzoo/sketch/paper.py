"""Finding the page within a picture, and how it would look with nothing drawn on it."""

import math
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from sketchzoo.sketch.images import Bytes
from sketchzoo.sketch.ragged import Mask

THUMBNAIL = 256
SMALLEST_PAGE = 0.12
"""As a share of the picture."""


def thumbnail(picture: Bytes) -> Bytes:
    """[height, width, channels], reduced by a whole factor to at most `THUMBNAIL` a side."""
    step = math.ceil(max(picture.shape[:2]) / THUMBNAIL)
    size = math.ceil(picture.shape[1] / step), math.ceil(picture.shape[0] / step)
    return np.atleast_3d(cv2.resize(picture, size, interpolation=cv2.INTER_AREA)).astype(np.uint8)


def enlarge(mask: Mask, shape: tuple[int, ...]) -> Mask:
    return cv2.resize(mask.view(np.uint8), shape[1::-1], interpolation=cv2.INTER_NEAREST_EXACT) > 0


def square(side: int) -> Bytes:
    """A kernel of at least this side that has a middle."""
    return np.ones((side | 1, side | 1), np.uint8)


def inner(page: Mask, margin: int) -> Mask:
    return cv2.erode(page.view(np.uint8), square(2 * margin + 1), borderValue=(0,)) > 0


def is_digital(colour: Bytes) -> bool:
    """Whether much of the picture is of exactly one colour, as no photograph is."""
    step = 1 + max(colour.shape) // THUMBNAIL
    sample = colour[::step, ::step].reshape(-1, colour.shape[2])
    _, counts = np.unique(sample @ 256 ** np.arange(colour.shape[2]), return_counts=True)
    return bool(counts.max() > 0.3 * len(sample))


def find_page(small: Bytes) -> Mask | None:
    """The sheet on a desk or the canvas in a window, if the thumbnail shows one.

    It is the smallest smooth area with straight sides that surrounds the middle of the picture and
    is coloured unlike the rest.
    """
    height, width, _ = small.shape
    if min(height, width) < 64:
        return None
    plain = cv2.medianBlur(small, 7)
    steps = np.atleast_3d(cv2.morphologyEx(plain, cv2.MORPH_GRADIENT, square(3))).max(axis=2)
    smooth = (steps < 8).view(np.uint8)
    outlines, nesting = cv2.findContours(smooth, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    outer = [line for k, line in enumerate(outlines) if nesting[0, k, 3] < 0]
    for outline in sorted(outer, key=cv2.contourArea):
        hull = cv2.convexHull(outline)
        area = cv2.contourArea(hull)
        if not SMALLEST_PAGE < area / ((height - 1) * (width - 1)) < 0.99:
            continue
        corners = cv2.approxPolyDP(hull, 0.006 * cv2.arcLength(hull, True), True)
        if len(corners) > 7 or cv2.pointPolygonTest(hull, (width / 2, height / 2), False) < 0:
            continue
        page = np.asarray(cv2.fillConvexPoly(np.zeros_like(smooth), hull, 1), np.uint8)
        beyond = cv2.dilate(page, square(5)) == 0
        if beyond.any() and cv2.contourArea(outline) > 0.85 * area:
            unlike = np.median(small[page > 0], axis=0) - np.median(small[beyond], axis=0)
            if abs(unlike).max() > 10 and not _is_drawn(small, page):
                return cv2.erode(page, square(3)) > 0
    return None


def _is_drawn(small: Bytes, page: Bytes) -> bool:
    """Whether the area belongs to the drawing: it is inside a wide line, or is coloured in."""
    inside = np.median(small[page > 0], axis=0)
    _, _, width, height = cv2.boundingRect(page)
    same_outside = (abs(small[cv2.dilate(page, square(5)) == 0] - inside) < 2).all(axis=1).mean()
    if page.sum() < 0.98 * width * height and same_outside > 0.05:
        return True  # a window may repeat its canvas's colour, but its canvas is square-cornered
    ground = plain_edge(small, np.ones(page.shape, bool), share=0.9)
    if ground is None:
        return False
    outline = np.quantile(small[cv2.dilate(page, square(7)) > page].mean(axis=1), 0.2)
    filled = inside.mean() < ground.mean() and (outline < inside.mean() - 20 or np.ptp(inside) > 60)
    return bool(filled or abs(inside - ground).max() <= 10)


def plain_edge(small: Bytes, page: Mask, share: float) -> NDArray[np.float64] | None:
    """The colour of the page's edge, if this share of it has one colour."""
    edge = small[page & ~inner(page, 1)]
    colour = np.median(edge, axis=0)
    return colour if (abs(edge - colour).max(axis=1) < 8).mean() > share else None


def ink_is_light(small: Bytes, page: Mask, digital: bool) -> bool:
    """Ink is the rarer extreme, against the colour around it."""
    usual: NDArray[Any] | None = plain_edge(small, page, share=0.7)
    if usual is None or not digital:
        side = max(min(page.shape) // 3, 9) | 1
        filled = np.where(page[..., None], small, np.median(small[page], axis=0).astype(np.uint8))
        usual = np.atleast_3d(cv2.medianBlur(filled, side))[page]
    return bool(((small[page].astype(float) - usual) ** 3).sum() > 0)


def blank_paper(colour: Bytes, page: Mask, digital: bool) -> Bytes:
    """The picture without its dark lines. Shadows and surroundings are wide, and stay."""
    height, width, _ = colour.shape
    step = math.ceil(max(height, width) / THUMBNAIL)
    sampled = cv2.dilate(colour, square(step))[step // 2 :: step, step // 2 :: step]
    brightest = cv2.resize(sampled if sampled.size else colour, page.shape[::-1])
    # In a small bitmap, lines crowd together over much of the page.
    reach = max(max(page.shape) // 6, 21) if digital else max(min(page.shape) // 10, 9)
    # What meets a photograph's edge is a strip of desk, and is made wide. On a canvas it is ink.
    border = cv2.BORDER_CONSTANT if digital else cv2.BORDER_REPLICATE
    white = np.quantile(np.atleast_3d(brightest)[page], 0.9, axis=0).tolist()
    padded = cv2.copyMakeBorder(brightest, reach, reach, reach, reach, border, value=white)
    closed = cv2.morphologyEx(padded, cv2.MORPH_CLOSE, square(reach))[reach:-reach, reach:-reach]
    paper = _without_blots(np.atleast_3d(closed), np.atleast_3d(brightest), page, digital)
    # At the edge of a shadow, the darker side wins, or the edge would look like a line.
    darker = cv2.erode(paper, square(5 if step > 1 else 3))
    return np.atleast_3d(cv2.resize(darker, (width, height))).astype(np.uint8)


def _without_blots(paper: Bytes, seen: Bytes, page: Mask, digital: bool) -> Bytes:
    """A wide dark area is ink if it lies within the page and nothing darker is drawn with it."""
    usual = np.quantile(paper[page], 0.9, axis=0, method="higher")
    dark = (paper < usual * (0.95 if digital else 0.5)).any(axis=2)
    if not dark.any():
        return paper
    count, found = cv2.connectedComponents(np.asarray(dark).view(np.uint8))
    labels = np.asarray(found, np.int32)
    edge = page & ~inner(page, 1)
    darkest_line = np.quantile(seen[page].mean(axis=1), 0.002)
    tone = np.full(count, np.inf)
    np.minimum.at(tone, labels[dark], paper[dark].mean(axis=1))
    at_edge = np.bincount(labels[edge], minlength=count) / edge.sum()
    blot = (at_edge <= (0.1 if digital else 0)) & (tone < darkest_line + 40)
    blot &= np.bincount(labels[~page], minlength=count) == 0
    blot[0] = False
    return np.where(blot[labels, None], usual, paper).astype(np.uint8)
