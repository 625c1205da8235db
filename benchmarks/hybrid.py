"""The hybrid Transformer on Sketchy, beside each of its branches and a ResNet-18: ranks 1 to 5.

    python benchmarks/hybrid.py SKETCHY_FOLDER [--split test]

The stored hybrid is measured as it is. The others are trained here, with its augmentations. The
ResNet starts from ImageNet weights, which timm downloads, at the rate that does best on `val`.
"""

import argparse

import numpy as np

import sketchzoo
from sketchzoo.training.sampling import traced_once

NAME, RATES = "hybrid-transformer", (1e-3, 4e-3)


def models(data, val):
    stored = sketchzoo.load(NAME)
    yield "Both branches", stored
    for title, branches in (("A-Net alone", "appearance"), ("S-Net alone", "shape")):
        yield title, sketchzoo.train(NAME, data, settings={"branches": branches}, progress=False)
    first = stored.config.recipe.stages[0]
    tries = [
        sketchzoo.train(
            "resnet18",
            data,
            settings={"backbone": "resnet18.a1_in1k"},
            preprocessing={"size": 96, "pen": 1.5},
            epochs=stored.config.recipe.epochs,
            learning_rate=rate,
            augmentations=first.augmentations,
            options=first.options,
            progress=False,
        )
        for rate in RATES
    ]
    yield "ResNet-18", max(tries, key=lambda model: np.mean(model.observe(val)["rank"] == 1))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sketchy")
    parser.add_argument("--split", default="test")
    arguments = parser.parse_args()
    data, val, held_out = (
        traced_once(sketchzoo.datasets.load("sketchy", arguments.sketchy, split))
        for split in ("train", "val", arguments.split)
    )
    for title, model in models(data, val):
        ranks = model.observe(held_out)["rank"]
        print(f"{title:14}", *(f"{np.mean(ranks <= k):6.1%}" for k in range(1, 6)), flush=True)


if __name__ == "__main__":
    main()
