"""Make the sheets of photos and of sketches in docs/images, from the first test pairs of QMUL.

python docs/figures/translating.py QMUL_FOLDER
"""

import sys
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

import sketchzoo
from sketchzoo.sketch.fonts import font
from sketchzoo.sketch.likeness import as_bytes

IMAGES, SIDE, MARGIN = Path(__file__).parents[1] / "images", 96, 130
data = sketchzoo.datasets.load("qmul", sys.argv[1], "test", per_class=5)
sketches, photos = sketchzoo.sketch.traced(data.sketches), [*data.extras["photo"]]
stripes = np.array([(235, 205, 60), (30, 50, 130)], np.uint8)[np.arange(96) // 16 % 2]


def sheet(name, rows):
    page = Image.new("RGB", (MARGIN + SIDE * len(data), SIDE * len(rows)), "white")
    for row, (title, made) in enumerate(rows.items()):
        ImageDraw.Draw(page).text((4, SIDE * (row + 0.5)), title, "black", font(14), anchor="lm")
        drawn = made.render(SIDE, 1.2) if isinstance(made, sketchzoo.StrokeSeq) else made
        for column, ink in enumerate(drawn.pixels):
            cell = Image.fromarray(as_bytes(1 - ink.transpose(1, 2, 0).squeeze()))
            page.paste(cell.resize((SIDE, SIDE)), (MARGIN + SIDE * column, SIDE * row))
    page.save(IMAGES / name, quality=88)


def results(names, source):
    return {name: sketchzoo.load(name).translate(source) for name in names}


true = sketchzoo.load("sketch-cgan").view(photos)
made = results(("pix2pix", "two-stage-gan", "contextual-gan", "texture-gan"), sketches)
made["with a patch"] = sketchzoo.load("texture-gan").translate(sketches, np.stack([stripes] * 96))
sheet("to-photo.jpg", {"given": sketches, **made, "true photo": true})
made = results(("photo2sketch", "sketch-cgan", "sketch-encdec"), photos)
close = sketchzoo.load("photo2sketch").translate(photos, "close")
made = {"photo2sketch": made.pop("photo2sketch"), "manner close": close, **made}
sheet("to-sketch.jpg", {"given": true, **made, "a person's": sketches})
