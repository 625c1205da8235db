"""Make docs/images/locating.png and classifying.jpg. The held-out photos are not ours to show.

python docs/figures/locating.py SCENES_FOLDER
"""

import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

import sketchzoo
from sketchzoo.sketch import write

ROOT = Path(__file__).parents[2]
model, artist, cells = sketchzoo.load("sketch-locate"), sketchzoo.load("duet-draw"), []
data = sketchzoo.datasets.load("scenes", sys.argv[1], "objects-test")
data = data[np.array([len(boxes) > 0 for boxes in data.extras["boxes"]])]
for row in np.unique(data.extras["photo"], return_index=True)[1][:6]:
    sketch = artist.sample(data.classes[data.targets[row]], seed=int(row))
    found = model.locate(sketch, data.extras["photo"][row])
    pencil = ImageDraw.Draw(page := Image.new("RGB", found.photo.size, "#234"))
    for box in (data.extras["boxes"][row] * (page.size * 2)).tolist():
        pencil.rectangle(box, "#678", "#9ab")
    cells += [sketch, *replace(found, photo=page).drawables()]
write(cells, ROOT / "docs/images/locating.png", size=240, columns=4)

objects = ROOT / "examples/objects"
given = {"shoe": objects / "sneaker.svg", "chair": objects / "chair.svg"}
photos = sketchzoo.load("pix2pix").translate(objects, color="firebrick")
found = sketchzoo.load("sketch-a-classifier").classify(given, photos)
sketches = sketchzoo.read([*given.values()]).replace(label=[*given])
write([sketches, *found.drawables()], ROOT / "docs/images/classifying.jpg", size=130, columns=7)
