"""Sheets as animated GIF, in which each sketch is drawn as it was made."""

from collections.abc import Iterator
from typing import BinaryIO

import numpy as np
from PIL import Image

from sketchzoo import InputError
from sketchzoo_formats.pictures.bitmap import Canvas
from sketchzoo_formats.pictures.captions import Legend
from sketchzoo_formats.pictures.colours import timeline
from sketchzoo_formats.pictures.sheet import Batches, Sheet, lay_out

FRAMES = 40
LAST_FRAME_MS = 1500
MAX_AREA = 6_000_000


def write(
    batches: Batches,
    file: BinaryIO,
    size: int | None = None,
    columns: int | None = None,
    color: str | None = None,
    seconds: float = 2.4,
    legend: Legend = None,
) -> None:
    if not (isinstance(seconds, int | float) and 1 <= seconds <= 600):
        raise InputError(f"got seconds={seconds!r}; expected a number from 1 to 600")
    sheet = lay_out(batches, size, columns, color, legend, trace=True)
    if sheet.width * sheet.height > MAX_AREA:
        raise InputError(
            f"the animation would be {sheet.width:,} × {sheet.height:,} pixels, over the limit of "
            f"{MAX_AREA:,}; choose a smaller size or fewer sketches"
        )
    first, *rest = _frames(sheet)
    durations = [round(1000 * seconds / FRAMES)] * len(rest) + [LAST_FRAME_MS]
    first.save(file, "GIF", save_all=True, append_images=rest, duration=durations, loop=0)


def _frames(sheet: Sheet) -> Iterator[Image.Image]:
    whole = Canvas(sheet)
    whole.draw(sheet.strokes)
    # One palette for all frames keeps the ink that is already there from flickering.
    palette = whole.image().quantize(255, Image.Quantize.MAXCOVERAGE)
    canvas = Canvas(sheet)
    strokes, progress = timeline(sheet.strokes)
    due = (progress * FRAMES).astype(int)
    continued = np.where(strokes.stroke_ends, due, np.roll(due, -1))
    for frame in range(FRAMES):
        new = (due == frame) | (continued == frame)
        busy = np.logical_or.reduceat(new, strokes.point_offsets[:-1])
        canvas.draw(strokes[busy].keep_points(new[busy[strokes.sketch_of_point]]))
        yield canvas.image().quantize(palette=palette, dither=Image.Dither.NONE)
