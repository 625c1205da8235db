"""Train duet-base's design from nothing on 1,000 drawings a class, as QuickDraw-414K has.

python benchmarks/duet_protocol.py QUICKDRAW_FOLDER [--minutes 25]
"""

import argparse

import sketchzoo

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("quickdraw")
parser.add_argument("--minutes", type=float, default=25)
arguments = parser.parse_args()

data = sketchzoo.datasets.load("quickdraw", arguments.quickdraw, "train", per_class=1000)
losses = {"pen": 0.5, "picture": 0.5}
model = sketchzoo.train(
    "duet-base", data, minutes=arguments.minutes, options=losses, batch_size=384
)
top1, top5, *_ = sketchzoo.evaluate(model, arguments.quickdraw, "test-unfiltered")
print(f"{len(data):,} drawings, {model.config.history[-1].seen:,} seen")
print(f"top-1 {top1.value:.1%}, top-5 {top5.value:.1%}")
