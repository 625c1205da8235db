"""The rival of sketch-locate: duet-sbir's match of the sketch with each of 51 windows.

python benchmarks/locating.py SCENES_FOLDER
"""

import sys
from itertools import product

import numpy as np

import sketchzoo

searcher, model = sketchzoo.load("duet-sbir"), sketchzoo.load("sketch-locate")
WINDOWS = np.array(
    [
        (x, y, x + side, y + side)
        for side, count in ((0.25, 5), (0.4, 4), (0.6, 3), (0.9, 1))
        for x, y in product(
            (np.arange(count) + 0.5 * (count == 1)) / max(count - 1, 1) * (1 - side), repeat=2
        )
    ],
    np.float32,
)


def sliding(sketches, photo):
    crops = searcher.embed(
        [photo.crop(box) for box in (WINDOWS * (photo.size * 2)).tolist()], "photo"
    )
    return (np.column_stack([WINDOWS, row]) for row in searcher.embed(sketches) @ crops.T)


model.candidates = sliding
for result in sketchzoo.evaluate(model, sys.argv[1], "objects-test"):
    print(f"{result.metric}: {result.value:.1%}")
