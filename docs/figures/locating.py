"""Make docs/images/locating.jpg and classifying.jpg, from the first held-out examples.

python docs/figures/locating.py SCENES_FOLDER SKETCHY_FOLDER
"""

import sys
from pathlib import Path

import numpy as np

import sketchzoo
from sketchzoo.sketch import traced, write

IMAGES = Path(__file__).parents[1] / "images"

data, model, cells = (
    sketchzoo.datasets.load("scenes", sys.argv[1], "objects-test"),
    sketchzoo.load("sketch-locate"),
    [],
)
present = data[np.array([len(boxes) > 0 for boxes in data.extras["boxes"]])]
for row in np.unique(present.extras["photo"], return_index=True)[1][:6]:
    sketch = present[row].sketches
    cells += [sketch, *model.locate(sketch, present.extras["photo"][row]).drawables()]
write(cells, IMAGES / "locating.jpg", size=240, columns=4)

data = sketchzoo.datasets.load("sketchy", sys.argv[2], "test-unseen", per_class=1)[:5]
gallery, sketches = data.gallery(), traced(data.sketches)
photos = [gallery.items[gallery.labels == label][at] for at in range(2) for label in sketches.label]
found = sketchzoo.load("sketch-a-classifier").classify(sketches, photos)
write([sketches, *found.drawables()], IMAGES / "classifying.jpg", size=150, columns=5)
