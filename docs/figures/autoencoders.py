"""Make seeded sheets of Sketchformer and Sketch-BERT in docs/images. Nothing is picked by eye.

python docs/figures/autoencoders.py QUICKDRAW_FOLDER
"""

import sys
from pathlib import Path

import numpy as np

import sketchzoo
from sketchzoo import StrokeSeq
from sketchzoo_sketchbert.gaps import broken

IMAGES = Path(__file__).parents[1] / "images"
COLUMNS, RED = 10, (220, 40, 40)


def sheet(name, *rows):
    StrokeSeq.concat(rows).replace(label=None).save(IMAGES / name, size=96, columns=COLUMNS)


rng = np.random.default_rng(0)
test = sketchzoo.datasets.load("quickdraw", sys.argv[1], "test-raw")
real = test[rng.choice(len(test), COLUMNS, replace=False)].sketches.replace(label=None)

former = sketchzoo.load("sketchformer")
between = former.interpolate(real[0], real[1], COLUMNS, seed=0)
sheet("sketchformer-codes.png", real, former.reconstruct(real), between)

cut = broken(real, rng).sketches
filled = sketchzoo.load("sketch-bert").fill(cut)
lengths = filled.stroke_lengths().astype(np.float32)
new = ~np.isin(lengths, cut.stroke_lengths().astype(np.float32))
sheet("sketch-bert.png", cut, filled.replace(color=new[:, None] * RED), real)
