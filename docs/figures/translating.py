"""Make docs/images/to-photo.jpg and to-sketch.jpg from the example objects. None is picked."""

from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

import sketchzoo
from sketchzoo.sketch.fonts import font
from sketchzoo.sketch.likeness import as_bytes

IMAGES, SIDE, MARGIN = Path(__file__).parents[1] / "images", 96, 130
sketches = sketchzoo.read(IMAGES.parents[1] / "examples/objects")
sketches += sketches.augment("mirror", 0, p=1).augment("global-mls", 0, amount=0.06)
stripes = np.array([(235, 205, 60), (30, 50, 130)], np.uint8)[np.arange(96) // 16 % 2]


def sheet(name, rows):
    page = Image.new("RGB", (MARGIN + SIDE * len(sketches), SIDE * len(rows)), "white")
    for row, (title, made) in enumerate(rows.items()):
        ImageDraw.Draw(page).text((4, SIDE * (row + 0.5)), title, "black", font(14), anchor="lm")
        drawn = made.render(SIDE, 1.2) if isinstance(made, sketchzoo.StrokeSeq) else made
        for column, ink in enumerate(drawn.pixels):
            cell = Image.fromarray(as_bytes(1 - ink.transpose(1, 2, 0).squeeze()))
            page.paste(cell.resize((SIDE, SIDE)), (MARGIN + SIDE * column, SIDE * row))
    page.save(IMAGES / name, quality=88)


def results(names, source):
    return {name: sketchzoo.load(name).translate(source) for name in names}


made = results(("pix2pix", "two-stage-gan", "contextual-gan", "texture-gan"), sketches)
made["with a patch"] = sketchzoo.load("texture-gan").translate(sketches, np.stack([stripes] * 96))
sheet("to-photo.jpg", {"given": sketches, **made})
photos = [sketchzoo.load("pix2pix").translate(each, seed=n) for n, each in enumerate(sketches)]
made = results(("photo2sketch", "sketch-cgan", "sketch-encdec"), photos)
close = sketchzoo.load("photo2sketch").translate(photos, "close")
made = {"photo2sketch": made.pop("photo2sketch"), "manner close": close, **made}
sheet("to-sketch.jpg", {"given": sketchzoo.Raster.concat(photos), **made})
