"""Whether the generators copy their training drawings, and how they do without ranking.

    python benchmarks/generators.py QUICKDRAW_FOLDER [MODEL ...]

A sketch's distance is to the nearest training drawing of its class, as pictures of 32 pixels.
"""

import sys

import torch
from generator_forms import forms

import sketchzoo

CLASSES, EACH = 23, 16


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


for title, model, unranked in forms(sys.argv[2:]):
    print(f"{title:26} novelty {novelty(model):.2f}", flush=True)
    if unranked:
        test = sketchzoo.datasets.load("quickdraw", sys.argv[1], model.config.results[0].split)
        results = sketchzoo.evaluate(model, test, progress=False)
        print(*(f"  {result.metric} {result.value:.3f}" for result in results), sep="\n")
