"""Time recognisers on a CUDA GPU, from strokes to ranked labels, and compare them with the CPU.

python benchmarks/gpu.py QUICKDRAW_FOLDER MODEL...
"""

import sys
import timeit
from functools import partial

import numpy as np
import torch

import sketchzoo

SKETCHES, COMPARED = 16_384, 512


def seconds(call, repeat):
    call()
    return min(timeit.repeat(call, number=1, repeat=repeat))


def network(model, inputs):
    with model.answering(SKETCHES):
        return model(**inputs).cpu()


val = sketchzoo.datasets.load("quickdraw", sys.argv[1], "val")
sketches = val[np.random.default_rng(0).permutation(len(val))[:SKETCHES]].sketches
print(torch.cuda.get_device_name(), "with torch", torch.__version__)
for name in sys.argv[2:]:
    model, exact = sketchzoo.load(name), sketchzoo.load(name, device="cpu", precision="float32")
    batch = sketches[: 16 * model.batch_size]
    whole = len(sketches) / seconds(partial(model.predict, sketches), 2)
    bare = len(batch) / seconds(partial(network, model, model.inputs(model.view(batch))), 5)
    one = 1000 * seconds(partial(model.predict, sketches[0]), 20)
    here, there = (each.answer(sketches[:COMPARED]).argmax(axis=1) for each in (model, exact))
    print(f"{model.config.name}: {whole:,.0f} a second, {bare:,.0f} in the network alone,", end=" ")
    print(f"{one:.1f} ms for one, {(here == there).mean():.1%} as in float32 on the CPU")
