"""Make docs/images/augmentations.png: every augmentation on two of the example drawings."""

from itertools import pairwise
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont

import sketchzoo
from sketchzoo_augmentations import NAMES

ROOT = Path(__file__).parents[2]
SIDE, CAPTION, COLUMNS, OVERSAMPLING = 136, 26, 3, 3
PANEL = 2 * SIDE + 24
SHOWN = [0, 1]
SEED = 4
EXAGGERATED = {"rotate": {"degrees": 90}, "scale": {"stretch": 1.3, "zoom": 1}}
GHOST, FIRST, LAST = (222, 222, 222), np.array([20, 60, 170]), np.array([225, 70, 30])


def draw(pen: ImageDraw.ImageDraw, sketch: sketchzoo.StrokeSeq, ghost: bool) -> None:
    """Ink turns from blue to red as the pen goes on, and each stroke starts with a dot."""
    dense = sketch.resample(0.01)
    points = ((dense.points * 0.78 + 0.11) * SIDE * OVERSAMPLING).tolist()
    widths = np.full(dense.count("stroke"), 0.012) if dense.width is None else dense.width
    for width, (start, stop) in zip(widths, pairwise(dense.stroke_offsets), strict=True):
        for at in range(start, stop):
            shade = tuple((FIRST + (LAST - FIRST) * at / len(points)).astype(int))
            radius = width / 2 + (0.011 if at == start and not ghost else 0)
            pen.circle(points[at], radius * SIDE * OVERSAMPLING, GHOST if ghost else shade)


def tile(before: sketchzoo.StrokeSeq, after: sketchzoo.StrokeSeq) -> Image.Image:
    picture = Image.new("RGB", (SIDE * OVERSAMPLING,) * 2, "white")
    draw(ImageDraw.Draw(picture), before, ghost=True)
    draw(ImageDraw.Draw(picture), after, ghost=False)
    return picture.reduce(OVERSAMPLING)


def main() -> None:
    files = [ROOT / "examples" / f"{name}.svg" for name in ("fish", "bicycle", "cat", "house")]
    sketches = sketchzoo.read(files).normalize().replace(width=None)
    panels = {"original": sketches} | {
        name: sketches.augment(name, SEED, p=1, **EXAGGERATED.get(name, {}))
        for names in NAMES.values()
        for name in names
    }
    rows = -(-len(panels) // COLUMNS)
    sheet = Image.new("RGB", (COLUMNS * PANEL, rows * (SIDE + CAPTION)), "white")
    for number, (name, changed) in enumerate(panels.items()):
        left, top = number % COLUMNS * PANEL, number // COLUMNS * (SIDE + CAPTION)
        font = ImageFont.load_default(15)
        ImageDraw.Draw(sheet).text((left + SIDE, top + 8), name, "black", font, anchor="mt")
        for place, index in enumerate(SHOWN):
            sheet.paste(tile(sketches[index], changed[index]), (left + place * SIDE, top + CAPTION))
    sheet.quantize(96).save(ROOT / "docs/images/augmentations.png", optimize=True)


if __name__ == "__main__":
    main()
