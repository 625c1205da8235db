"""Make a seeded sheet of each generator's sketches in docs/images. None is picked by eye."""

from pathlib import Path

import sketchzoo

IMAGES = Path(__file__).parents[1] / "images"
COLUMNS = 10

for info in sketchzoo.list_models("generation", pretrained=True):
    model = sketchzoo.load(info.name)
    if len(model.labels) > COLUMNS:
        drawn = model.sample(n=4 * COLUMNS, seed=0)
    else:
        drawn = model.sample(model.labels, 2 * COLUMNS // len(model.labels), seed=0)
    drawn.save(IMAGES / f"{info.name}.png", size=96, columns=COLUMNS)
