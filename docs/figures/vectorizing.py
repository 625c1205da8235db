"""Make each vectorizer's sheet in docs/images, from pictures of QuickDraw's raw drawings.

    python docs/figures/vectorizing.py QUICKDRAW_FOLDER

The pictures are in the top row, and below each is its result. None is picked by eye.
"""

import sys
from pathlib import Path

import sketchzoo
from sketchzoo.sketch import write

IMAGES = Path(__file__).parents[1] / "images"
COLUMNS, SIZE = 8, 128

drawings = sketchzoo.datasets.load("quickdraw", sys.argv[1], "test-raw").sketches
pictures = drawings[:: len(drawings) // COLUMNS][:COLUMNS].render(256)

for info in sketchzoo.list_models("vectorization", pretrained=True):
    lines = sketchzoo.load(info.name).vectorize(pictures).drawable()
    write([pictures, lines], IMAGES / f"{info.name}.png", size=SIZE, columns=COLUMNS)
