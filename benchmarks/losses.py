"""What the sketch center loss and the Bayesian risk loss change, on `val`.

    python benchmarks/losses.py QUICKDRAW_FOLDER [--model tcn-small] [--epochs 0.2]

A trained model goes on with each loss, on the same sketches. Its features are then scored by
searching a fifth of `val` with each of its sketches, by cosine.
"""

import argparse

import numpy as np
import torch

import sketchzoo
from sketchzoo.tasks.ranks import Ranks


def mean_average_precision(model, data):
    found = model.outputs(data.sketches, lambda **given: model.with_features(**given)[1])
    unit = torch.nn.functional.normalize(torch.cat([rows for _, rows in found]))
    kin = (data.targets[:, None] == data.targets) & ~np.eye(len(data), dtype=bool)
    distances = (-unit @ unit.T).fill_diagonal_(torch.inf).numpy()
    return Ranks.of(distances, kin).average_precision().mean()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("quickdraw")
    parser.add_argument("--model", default="tcn-small")
    parser.add_argument("--epochs", type=float, default=0.2)
    arguments = parser.parse_args()
    data, val = (
        sketchzoo.datasets.load("quickdraw", arguments.quickdraw, s) for s in ("train", "val")
    )
    for loss in ("cross-entropy", "sketch-center", "bayesian-risk"):
        stage = {"loss": loss, "optimizer": "muon", "batch_size": 512}
        model = sketchzoo.train(
            sketchzoo.load(arguments.model),
            data,
            stages=[stage],
            epochs=arguments.epochs,
            progress=False,
        )
        top1 = sketchzoo.evaluate(model, val, progress=False)[0].value
        search = mean_average_precision(model, val[::5])
        print(f"{loss:14} top-1 {top1:.1%}, mAP {search:.1%}", flush=True)


if __name__ == "__main__":
    main()
