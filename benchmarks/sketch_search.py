"""Searching QuickDraw's val with its test sketches, by raw pixels and by Duet's vectors.

python benchmarks/sketch_search.py QUICKDRAW_FOLDER
"""

import sys

import numpy as np

import sketchzoo
from sketchzoo.tasks.searching import Search, cosine_from


def pixels(data, size):
    flat = data.sketches.normalize().render(size).pixels.reshape(len(data), -1)
    centred = flat - flat.mean(axis=0)
    return centred / np.linalg.norm(centred, axis=1, keepdims=True)


test = sketchzoo.datasets.load("quickdraw", sys.argv[1], "test")
gallery = test.gallery()
for size in (16, 32):
    search = Search(test, gallery, {"": cosine_from(pixels(gallery.items, size))})
    found = search.observe(test, pixels(test, size))
    print(f"pixels, {size} a side:", *(f"{k} {v.mean():.1%} " for k, v in found.items()))
for name in ("duet-tiny", "duet-base"):
    results = sketchzoo.evaluate(name, test, task="embedding", progress=False)
    print(f"{name}:", *(f"{r.metric} {r.value:.1%} " for r in results))
