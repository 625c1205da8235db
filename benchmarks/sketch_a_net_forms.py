"""Sketch-a-Net at a quarter of its width: one channel, six, and the ensemble of five.

    python benchmarks/sketch_a_net_forms.py QUICKDRAW_FOLDER [--epochs 0.03]

Each network sees the same sketches, and is scored on a fifth of `val`.
"""

import argparse

import torch

import sketchzoo


def report(title, model, val, network=None):
    logits = torch.cat([rows for _, rows in model.outputs(val.sketches, network)])
    print(f"{title:32} {(logits.argmax(1).numpy() == val.targets).mean():.1%}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("quickdraw")
    parser.add_argument("--epochs", type=float, default=0.03)
    arguments = parser.parse_args()
    data, val = (
        sketchzoo.datasets.load("quickdraw", arguments.quickdraw, s) for s in ("train", "val")
    )
    val = val[::5]
    for form in ("", "-six", "-ensemble"):
        name = f"sketch-a-net{form}-small"
        model = sketchzoo.train(name, data, epochs=arguments.epochs, batch_size=128, progress=False)
        report(name, model, val)

    def averaged(picture):
        return sum(model.votes(model.features(picture)))

    report("its members' logits, averaged", model, val, averaged)


if __name__ == "__main__":
    main()
