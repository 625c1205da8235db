"""Sheets as PNG, JPEG and WebP."""

from functools import partial
from typing import Any, BinaryIO

import cv2
import numpy as np
from PIL import Image, ImageDraw

from sketchzoo import StrokeSeq
from sketchzoo.sketch.fonts import font
from sketchzoo_formats.pictures.captions import Legend
from sketchzoo_formats.pictures.sheet import Batches, Sheet, each_stroke, lay_out

FINE_PIXELS = 20_000_000
FRACTION_BITS = 4


class Canvas:
    """A sheet's page, drawn finer than it is shown because OpenCV's pens are whole pixels wide."""

    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self.zoom = int(np.clip((FINE_PIXELS / (sheet.width * sheet.height)) ** 0.5, 1, 4))
        self.zoom = self.zoom if len(sheet.strokes) else 1
        self.fine = np.full((sheet.height * self.zoom, sheet.width * self.zoom, 3), 255, np.uint8)
        self.font = font(sheet.font_size) if sheet.captions else None

    def draw(self, strokes: StrokeSeq) -> None:
        for line, color, width in each_stroke(strokes):
            fixed = ((line * self.zoom - 0.5) * 2**FRACTION_BITS).round().astype(np.int32)
            pen = max(round(width * self.zoom) - 1, 1)  # anti-aliasing adds a pixel
            cv2.polylines(self.fine, [fixed], False, color, pen, cv2.LINE_AA, FRACTION_BITS)

    def image(self) -> Image.Image:
        size = self.sheet.width, self.sheet.height
        page = Image.fromarray(cv2.resize(self.fine, size, interpolation=cv2.INTER_AREA))
        for left, top, picture in self.sheet.pictures:
            page.paste(picture, (left, top))
        pencil = ImageDraw.Draw(page)
        for x, y, text, color in self.sheet.captions:
            pencil.text((x, y), text, color, self.font, anchor="ms")
        return page


def _write(
    encoding: dict[str, Any],
    batches: Batches,
    file: BinaryIO,
    size: int | None = None,
    columns: int | None = None,
    color: str | None = None,
    legend: Legend = None,
) -> None:
    sheet = lay_out(batches, size, columns, color, legend, trace=False)
    canvas = Canvas(sheet)
    canvas.draw(sheet.strokes)
    canvas.image().save(file, **encoding)


write_png = partial(_write, {"format": "PNG"})
write_jpeg = partial(_write, {"format": "JPEG", "quality": 92, "subsampling": 0})
write_webp = partial(_write, {"format": "WEBP", "lossless": True})
