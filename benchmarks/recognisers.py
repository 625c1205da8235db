"""Time each recogniser that has weights, from strokes to ranked labels, for the leaderboard.

python benchmarks/recognisers.py QUICKDRAW_FOLDER > benchmarks/results/recognisers.json
"""

import json
import sys
import timeit
from functools import partial

import numpy as np
import torch

import sketchzoo

SKETCHES, ROUNDS = 1024, 2

val = sketchzoo.datasets.load("quickdraw", sys.argv[1], "val")
sketches = val[np.random.default_rng(0).permutation(len(val))[:SKETCHES]].sketches
speeds = {}
for info in sketchzoo.list_models("recognition", pretrained=True):
    if info.tasks[0] != "recognition":
        continue
    model = sketchzoo.load(info.name, device="cpu")
    model.predict(sketches[: model.batch_size])
    best = min(timeit.repeat(partial(model.predict, sketches), number=1, repeat=ROUNDS))
    speeds[info.name] = round(SKETCHES / best)
machine = {"torch": torch.__version__, "threads": torch.get_num_threads()}
print(json.dumps({**machine, "sketches a second": speeds}, indent=2))
