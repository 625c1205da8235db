"""Recognise a sketch, and fetch photos of that class from a folder with a subfolder per class.

python examples/photos_of.py examples/cat.svg SKETCHY_FOLDER/photo/tx_000000000000 photos.jpg
"""

import sys
from pathlib import Path

from PIL import Image, ImageOps

import sketchzoo

SIDE, PHOTOS = 168, 5

sketch, gallery, out = map(Path, sys.argv[1:])
drawing = sketchzoo.read(sketch)[0]
[[label]] = sketchzoo.load("hybrid-transformer").predict(drawing, top_k=1).labels
photos = sorted((gallery / label).glob("*.jpg"))[:PHOTOS]
print(label, *photos, sep="\n")

strip = Image.new("RGB", (SIDE * (1 + len(photos)), SIDE))
strip.paste(Image.fromarray(255 * (1 - drawing.trace().render(SIDE).pixels[0, 0])))
for place, photo in enumerate(photos, 1):
    strip.paste(ImageOps.fit(Image.open(photo), (SIDE, SIDE)), (SIDE * place, 0))
strip.save(out)
