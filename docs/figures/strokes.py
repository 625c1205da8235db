"""Make the pictures of parts, abstraction and clean-up in docs/images."""

from pathlib import Path

import numpy as np

import sketchzoo
from sketchzoo import Raster, StrokeSeq

ROOT = Path(__file__).parents[2]
IMAGES, EXAMPLES = ROOT / "docs/images", ROOT / "examples"

sketchzoo.load("duet-parts").segment(EXAMPLES / "parts").save(
    IMAGES / "parts.png", size=200, columns=3
)

model = sketchzoo.load("abstraction")
whole = sketchzoo.read([EXAMPLES / f"{name}.svg" for name in ("cat", "bicycle", "house", "sun")])
rows = [model.saliency(whole).drawable(), model.abstract(whole, 0.6)]
StrokeSeq.concat(rows).save(IMAGES / "abstraction.png", size=150, columns=len(whole))

pictures = []
for name, sketch in (("simplify", whole[0]), ("inpaint", whole[1])):
    model = sketchzoo.load(name)
    given = Raster(model.pairs(sketch, 256, True, np.random.default_rng(0)).given[:, None])
    pictures += [given.replace(label=["given"]), model.translate(given).replace(label=[name])]
Raster.concat(pictures).save(IMAGES / "cleanup.png", size=200, columns=4)
