"""photo2sketch in its close manner. `sketchzoo eval` measures the plain one.

python benchmarks/drawing_photos.py QMUL_FOLDER
"""

import sys
from functools import partial

import sketchzoo

model = sketchzoo.load("photo2sketch")
model.translate = partial(model.translate, manner="close")
for result in sketchzoo.evaluate(model, sys.argv[1]):
    print(f"{result.metric}: {result.value:.1%}")
