"""Plot docs/images/ink.png, with matplotlib: python docs/figures/ink.py QUICKDRAW_FOLDER"""

import sys
from dataclasses import replace
from pathlib import Path

import matplotlib.pyplot as plt
from matplotlib.ticker import PercentFormatter

import sketchzoo

SHARES = (0.1, 0.25, 0.4, 0.55, 0.7, 0.85, 1)

data = sketchzoo.datasets.load("quickdraw", sys.argv[1], "test-unfiltered")
figure, axes = plt.subplots(figsize=(6, 3.6), layout="constrained")
for name in ("duet-base", "duet-tiny"):
    model = sketchzoo.load(name)
    parts = [replace(data, store=data.sketches.unfinished(share), rows=None) for share in SHARES]
    top1, top5, *_ = zip(*(sketchzoo.evaluate(model, part) for part in parts), strict=True)
    [line] = axes.plot(SHARES, [each.value for each in top1], "o-", label=f"{name}, top-1")
    axes.plot(SHARES, [each.value for each in top5], ":", c=line.get_c(), label=f"{name}, top-5")
axes.set(xlabel="ink drawn", ylabel="accuracy", xlim=(0, 1.02), ylim=(0, 1))
for axis in (axes.xaxis, axes.yaxis):
    axis.set_major_formatter(PercentFormatter(1))
axes.spines[["top", "right"]].set_visible(False)
axes.grid(alpha=0.3)
axes.legend(frameon=False)
figure.savefig(Path(__file__).parents[1] / "images" / "ink.png", dpi=110)
