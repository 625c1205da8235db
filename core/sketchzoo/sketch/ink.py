"""Finding the ink in a picture as it came: a canvas, a screenshot, a scan or a photograph."""

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image

from sketchzoo.errors import InputError
from sketchzoo.sketch import clutter, paper
from sketchzoo.sketch.images import Bytes, colour_and_opacity
from sketchzoo.sketch.ragged import Floats, Mask

# The least contrast with the paper that counts as ink, of 255.
FAINTEST_DIGITAL, FAINTEST_PHOTOGRAPHED = 6, 16
TILES = 10


def find_ink(image: Image.Image | NDArray[Any]) -> Floats:
    """[height, width], with 1 for the darkest ink and 0 for everything that is not the drawing."""
    colour, opacity = colour_and_opacity(image)
    ink = _opaque(colour) if opacity is None else _transparent(colour, opacity)
    if not ink.any():
        raise InputError(
            "the picture has no ink; expected a drawing that stands out from its paper"
        )
    return np.divide(ink, ink.max(), dtype=np.float32)


def _transparent(colour: Bytes, opacity: Bytes) -> Bytes:
    """Opacity is the ink, unless it covers wide areas, which have the drawing in their colours."""
    if not opacity.any():
        return opacity
    covered = opacity > opacity.max() // 2
    left, top, width, height = cv2.boundingRect(covered.view(np.uint8))
    shape = paper.thumbnail(covered[top : top + height, left : left + width] * np.uint8(255))
    depth = cv2.distanceTransform(np.pad(shape[..., 0] > 127, 1).view(np.uint8), cv2.DIST_L2, 3)
    if depth.max() > 0.12 * max(shape.shape):
        ground = np.median(colour[covered][:: 1 + covered.sum() // 10_000], axis=0)
        share = opacity[..., None] / np.float32(opacity.max())
        ink = _opaque((colour * share + np.float32(ground) * (1 - share)).round().astype(np.uint8))
        if ink.any() or covered.mean() > 0.85:
            return ink
    return opacity - opacity.min()


def _opaque(colour: Bytes) -> Bytes:
    small, digital = paper.thumbnail(colour), paper.is_digital(colour)
    page, whole = paper.find_page(small), np.ones(small.shape[:2], bool)
    if page is not None:
        ink = _on_page(colour, small, page, digital)
        inside = cv2.erode(page.view(np.uint8), paper.square(5)) > 0
        marked = paper.thumbnail(ink)[..., 0] > 0
        if marked.any():
            # Lines that run off a photographed page show that its edge is only a shadow's.
            if digital or not (marked & ~inside).any() or not _shaded(small, page):
                return ink
        else:
            # A blank area is an empty page, unless it is a dark shape on a plain canvas.
            ground = paper.plain_edge(small, whole, share=0.9) if digital else None
            if ground is None or np.median(small[page]) > ground.mean():
                return ink
    return _on_page(colour, small, whole, digital)


def _shaded(small: Bytes, page: Mask) -> bool:
    """Whether the rest of the picture could be the same paper in another light."""
    ratio = (np.median(small[~page], axis=0) + 1) / (np.median(small[page], axis=0) + 1)
    return bool(ratio.min() > 0.35 and ratio.max() < 1.25 * ratio.min())


def _on_page(colour: Bytes, small: Bytes, page: Mask, digital: bool) -> Bytes:
    """The ink on the part of the picture that `page` marks in the thumbnail."""
    if paper.ink_is_light(small, page, digital):
        colour = 255 - colour
    if not digital and (side := max(colour.shape)) > 200:
        colour = np.atleast_3d(cv2.GaussianBlur(colour, (0, 0), max(side / 1600, 0.6)))
    blank = paper.blank_paper(colour, page, digital)
    # Ink takes a share of the light, so it is as strong in a shadow. In the dark, all is noise.
    lack = cv2.divide(cv2.subtract(blank, colour), np.maximum(blank, 48), scale=255)
    ink = np.maximum.reduce(cv2.split(lack))
    if not page.all():
        ink *= paper.enlarge(page, ink.shape)
    if digital:
        ink = _without_fills(ink, colour, blank, page)

    floor, peak = _levels(ink, page)
    if digital:
        floor = min(floor, peak // 8)
    if peak - floor < (FAINTEST_DIGITAL if digital else max(FAINTEST_PHOTOGRAPHED, floor)):
        return np.zeros_like(ink)
    ink = np.interp(np.arange(256), [floor, peak], [0, 255]).round().astype(np.uint8)[ink]
    return clutter.without_widgets(ink, not page.all()) if digital else clutter.without_specks(ink)


def _without_fills(ink: Bytes, colour: Bytes, blank: Bytes, page: Mask) -> Bytes:
    """A colour that fills wide areas of a drawing is no ink in their narrow corners either."""
    sample = np.atleast_3d(cv2.resize(blank, page.shape[::-1], interpolation=cv2.INTER_NEAREST))
    vivid = sample[page][::7]
    fills, counts = np.unique(vivid[np.ptp(vivid, axis=1) > 60], axis=0, return_counts=True)
    for fill in fills[counts > 0.01 * len(vivid)].astype(float):
        lines = ink * (cv2.inRange(colour, fill - 12, fill + 12) == 0)
        ink = lines if lines.max() > ink.max() // 2 else ink
    return ink


def _levels(ink: Bytes, page: Mask) -> tuple[int, int]:
    """The strongest mark that bare paper makes, by its grain or ruling, and the strongest ink."""
    height, width = (side // TILES for side in ink.shape)
    peak = int(ink.max())
    if min(height, width) < 4:
        return int(np.quantile(ink, 0.3)), peak
    tiles = ink[: height * TILES, : width * TILES].reshape(TILES, height, TILES, width)
    whole = cv2.resize(page.astype(np.float32), (TILES, TILES), interpolation=cv2.INTER_AREA) > 0.9
    floor = np.quantile(tiles.max(axis=1).max(axis=2)[whole], 0.2) if whole.any() else 0
    # A drawing may leave no tile bare, but then most of its pixels still are.
    return int(min(floor, max(peak / 2.5, 3 * np.median(ink[::3, ::3]), 40))), peak
