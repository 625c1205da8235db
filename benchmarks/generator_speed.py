"""What a batch gains: sketches a second of random classes, one at a time and 256 in a call.

python benchmarks/generator_speed.py [MODEL ...]
"""

import sys
import timeit

from generator_forms import forms

ALONE, BATCH = 16, 256


def report(title, model):
    model.sample(n=2, seed=0)
    one = ALONE / timeit.timeit(lambda: [model.sample(seed=n) for n in range(ALONE)], number=1)
    many = BATCH / timeit.timeit(lambda: model.sample(n=BATCH, seed=0), number=1)
    print(f"{title:26} {one:.1f} alone, {many:.0f} in a batch: {many / one:.1f} times", flush=True)


for title, model, _ in forms(sys.argv[1:]):
    report(title, model)
