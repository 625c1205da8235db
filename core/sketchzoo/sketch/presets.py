"""The published recipes by which QuickDraw's files were made from raw drawings."""

from collections.abc import Callable

import numpy as np

from sketchzoo.errors import UnknownNameError
from sketchzoo.sketch.raster import Raster
from sketchzoo.sketch.strokes import StrokeSeq

# In the bitmaps, the pen and the padding on each side are measured on a square of 256.
SQUARE, PEN, PADDING, SIDE = 256, 16, 16, 28
OVERSAMPLING = 4
AT_ONCE = 1024


def quickdraw(sketches: StrokeSeq) -> StrokeSeq:
    """Pushed to the top left, scaled to 255, resampled at 1, simplified by 2 and rounded."""
    simple = sketches.normalize(255, center=False).resample(1).simplify(2)
    return simple.replace(points=simple.points.round())


def quickdraw_bitmap(sketches: StrokeSeq) -> Raster:
    """The simplified drawing, centred on 28 × 28 pixels that hold the share of them inked."""
    placed = sketches.normalize(255)
    page = SQUARE + 2 * PADDING + PEN
    scale = SIDE * OVERSAMPLING / page
    placed = placed.replace(points=(placed.points + (page - 255) / 2) * scale)
    pixels = np.empty((len(placed), 1, SIDE, SIDE), np.float32)
    for start in range(0, len(placed), AT_ONCE):
        part = slice(start, start + AT_ONCE)
        fine = placed[part].render(SIDE * OVERSAMPLING, PEN * scale, fit=False).pixels
        pixels[part] = fine.reshape(-1, 1, SIDE, OVERSAMPLING, SIDE, OVERSAMPLING).mean((3, 5))
    return Raster(pixels, label=sketches.label, key=sketches.key)


PRESETS: dict[str, Callable[[StrokeSeq], StrokeSeq | Raster]] = {
    "quickdraw": quickdraw,
    "quickdraw-bitmap": lambda sketches: quickdraw_bitmap(quickdraw(sketches)),
}


def preset(sketches: StrokeSeq, name: str) -> StrokeSeq | Raster:
    if name not in PRESETS:
        raise UnknownNameError("preset", name, PRESETS)
    return PRESETS[name](sketches)
