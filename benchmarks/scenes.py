"""scene-sketcher in five folds, beside an embedding of the whole picture.

python benchmarks/scenes.py SCENES_FOLDER
"""

import sys

import numpy as np

import sketchzoo
from sketchzoo_datasets.scenes import FOLDS

rows = {"scene-sketcher": [], "whole picture": []}
for fold in range(FOLDS):
    train, test = (
        sketchzoo.datasets.load("scenes", sys.argv[1], split, fold=fold)
        for split in ("train", "test")
    )
    model = sketchzoo.train("scene-sketcher", train, progress=False)
    rows["scene-sketcher"].append(sketchzoo.evaluate(model, test, progress=False))
    # The rival has the same backbone and the same means, and all the cells of its map.
    model.encode = lambda tokens, photo=False, model=model, **_: model.centred(
        tokens, photo
    ).flatten(1)
    rows["whole picture"].append(sketchzoo.evaluate(model, test, progress=False))

for name, folds in rows.items():
    means = np.mean([[result.value for result in results] for results in folds], axis=0)
    print(f"{name:16}", *(f"{r.metric} {v:.3f} " for r, v in zip(folds[0], means, strict=True)))
