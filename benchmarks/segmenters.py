"""Time the segmenters side by side, from strokes to parts, and score duet-parts with no category.

python benchmarks/segmenters.py SPG_FOLDER
"""

import logging
import sys
import timeit
from functools import partial

import numpy as np

import sketchzoo
from sketchzoo.tasks.marking import ink_weights

ROUNDS = 2

logging.disable(logging.WARNING)
test = sketchzoo.datasets.load("spg", sys.argv[1], "test").sketches
sample = test[::4]
calls = {
    info.name: partial(sketchzoo.load(info.name, device="cpu").segment)
    for info in sketchzoo.list_models("segmentation", pretrained=True)
}
calls["duet-parts, no category"] = lambda given: calls["duet-parts"](given.replace(label=None))
for name, call in calls.items():
    call(sample[:64])
    many = min(timeit.repeat(partial(call, sample), number=1, repeat=ROUNDS))
    one = np.median(timeit.repeat(partial(call, sample[0]), number=1, repeat=20))
    print(f"{name:24} {len(sample) / many:7,.0f} a second, {1000 * one:5.1f} ms for one")

found = calls["duet-parts, no category"](test)
named = found.categories == test.label
weights, starts = ink_weights(test), test.point_offsets[:-1]
right, ink = np.add.reduceat([weights * (found.strokes.part == test.part), weights], starts, 1)
print(f"with no category: {named.mean():.1%} named right, P {(named * right / ink).mean():.1%}")
