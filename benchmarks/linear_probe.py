"""The linear probe of the stored rot-def, beside the same probe on a random network.

python benchmarks/linear_probe.py QUICKDRAW_FOLDER
"""

import sys

import msgspec
import numpy as np
import torch

import sketchzoo

stored = sketchzoo.load("rot-def")
recipe = stored.config.recipe
probe = recipe.stages[-1]
minutes = recipe.minutes * probe.share / sum(stage.share for stage in recipe.stages)
data = sketchzoo.datasets.load("quickdraw", sys.argv[1], "train")
torch.manual_seed(0)
untaught = sketchzoo.create("rot-def", data.classes)
with torch.no_grad():  # its batch norms get statistics that fit
    for batch in np.random.default_rng(0).integers(len(data), size=(100, 64)):
        untaught(**untaught.inputs(untaught.view(data[batch].sketches)))
untaught = sketchzoo.train(
    untaught, data, stages=[msgspec.to_builtins(probe)], minutes=minutes, progress=False
)
for title, model in (("self-supervised", stored), ("random", untaught)):
    top1, top5, *_ = sketchzoo.evaluate(model, sys.argv[1], "test-unfiltered", progress=False)
    print(f"{title:16} top-1 {top1.value:.1%}, top-5 {top5.value:.1%}")
