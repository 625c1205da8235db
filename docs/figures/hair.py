"""Make docs/images/hair.png: each example sketch, and its hair from two sides."""

from pathlib import Path

import numpy as np
from PIL import Image

import sketchzoo

ROOT, SIDE = Path(__file__).parents[2], 240
model, columns = sketchzoo.load("deepsketchhair"), []
for names in (["long"], ["short"], ["curly"], ["long", "long-side"]):
    files = [ROOT / f"examples/hair/{name}.svg" for name in names]
    sketch, hair = sketchzoo.read(files[-1]), model.build(*files)
    sketch = sketch.replace(points=sketch.points * SIDE / sketch.canvas[0])
    page = np.full((SIDE, SIDE, 3), 255.0)
    for stroke, colour in enumerate(sketch.color):
        ink = sketch.keep_points(sketch.stroke_of_point == stroke).render(SIDE, 1.5, fit=False)
        page += ink.pixels[0, 0, ..., None] * (colour - page)
    views = [page.astype(np.uint8), *(hair.picture(turn, SIDE) for turn in (0, 90))]
    columns.append(np.concatenate(views))
Image.fromarray(np.concatenate(columns, axis=1)).quantize().save(ROOT / "docs/images/hair.png")
