"""The stored multi-granular model on TU-Berlin, beside plain fine-tuning of the same start.

    python benchmarks/two_rounds.py TU_BERLIN_FOLDER [--split test]

Plain fine-tuning trains all layers on whole sketches, for as many epochs in all. Its learning rate
is chosen on `val`.
"""

import argparse

import msgspec

import sketchzoo
from sketchzoo.training.sampling import traced_once

NAME, RATES = "multi-granular", (5e-4, 2e-3)


def top1(model, data):
    return sketchzoo.evaluate(model, data, progress=False)[0].value


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tu_berlin")
    parser.add_argument("--split", default="test")
    arguments = parser.parse_args()
    data, val, held_out = (
        traced_once(sketchzoo.datasets.load("tu-berlin", arguments.tu_berlin, split))
        for split in ("train", "val", arguments.split)
    )
    stored = sketchzoo.load(NAME)
    second = [msgspec.to_builtins(stored.config.recipe.stages[-1])]
    tries = [
        sketchzoo.train(NAME, data, stages=second, learning_rate=rate, progress=False)
        for rate in RATES
    ]
    plain = max(tries, key=lambda model: top1(model, val))
    print(f"two rounds {top1(stored, held_out):.1%}, plain {top1(plain, held_out):.1%}")


if __name__ == "__main__":
    main()
