"""Whether the generators copy their training drawings, and what a batch gains.

    python benchmarks/generators.py QUICKDRAW_FOLDER [MODEL ...]

A sketch's distance is to the nearest training drawing of its class, as pictures of 32 pixels.
"""

import sys
import timeit
from functools import partial

import torch

import sketchzoo

CLASSES, EACH, BATCH = 23, 16, 256


def pixels(sketches):
    return torch.from_numpy(sketches.render(32, 2).pixels).flatten(1)


def novelty(model):
    """The median distance of samples, over that of real test drawings."""
    distances = []
    for label in model.labels[:: max(len(model.labels) // CLASSES, 1)]:
        train, test = (
            sketchzoo.datasets.load("quickdraw", sys.argv[1], split, classes=[label]).sketches
            for split in ("train", "test")
        )
        count = max(EACH, 96 // len(model.labels))
        both = torch.cat([pixels(model.sample(label, count, seed=0)), pixels(test[:count])])
        distances.append(torch.cdist(both, pixels(train)).amin(dim=1).view(2, -1))
    drawn, real = torch.cat(distances, dim=1).median(dim=1).values
    return drawn / real


def speeds(model):
    label = model.labels[len(model.labels) // 2]
    one = timeit.timeit(lambda: [model.sample(label, seed=seed) for seed in range(16)], number=1)
    many = min(timeit.repeat(partial(model.sample, label, BATCH, seed=0), number=1, repeat=2))
    return 16 / one, BATCH / many


def report(title, model):
    ratio, (one, many) = novelty(model), speeds(model)
    print(f"{title:22} distance {ratio:.2f} of real, {one:.1f} a second alone", end=", ")
    print(f"{many:.0f} in a batch: {many / one:.1f} times", flush=True)


for name in sys.argv[2:] or [m.name for m in sketchzoo.list_models("generation", pretrained=True)]:
    model = sketchzoo.load(name)
    report(name, model)
    if getattr(model, "candidates", 1) > 1:
        model.candidates = 1
        report(f"{name}, unranked", model)
        test = sketchzoo.datasets.load("quickdraw", sys.argv[1], model.config.results[0].split)
        results = sketchzoo.evaluate(model, test, progress=False)
        print(*(f"  {result.metric} {result.value:.3f}" for result in results), sep="\n")
