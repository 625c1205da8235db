"""Make a seeded sheet of each generator's sketches in docs/images. None is picked by eye."""

from pathlib import Path

import numpy as np

import sketchzoo
from sketchzoo.sketch.ragged import positions

IMAGES = Path(__file__).parents[1] / "images"
EXAMPLES = Path(__file__).parents[2] / "examples"
COLUMNS, BLUE = 10, (30, 90, 220)
BEGUN = ["bicycle", "cat", "fish", "house", "sun"]

for info in sketchzoo.list_models("generation", pretrained=True):
    model = sketchzoo.load(info.name)
    if len(model.labels) > 2 * COLUMNS:
        drawn = model.sample(n=4 * COLUMNS, seed=0)
    else:
        drawn = model.sample(model.labels, 2 * COLUMNS // len(model.labels), seed=0)
    drawn.save(IMAGES / f"{info.name}.png", size=96, columns=COLUMNS)

half = sketchzoo.read([EXAMPLES / f"{label}.svg" for label in BEGUN]).unfinished(0.45)
half = half.replace(label=BEGUN)
whole = sketchzoo.load("duet-draw").complete(half[[*range(len(half))] * 4], seed=0)
given = np.tile(np.diff(half.sketch_offsets), 4)[whole.sketch_of_stroke]
whole = whole.replace(color=(positions(whole.sketch_offsets) < given)[:, None] * BLUE)
whole.save(IMAGES / "completing.png", size=96, columns=COLUMNS)
