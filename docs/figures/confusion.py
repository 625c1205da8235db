"""Draw docs/images/confusion.png: python docs/figures/confusion.py QUICKDRAW_FOLDER"""

import shutil
import sys
import tempfile
from functools import partial
from pathlib import Path

import sketchzoo

CLASSES = ["bear", "cat", "dog", "horse", "lion", "rabbit"]

load = partial(sketchzoo.datasets.load, "quickdraw", sys.argv[1], classes=CLASSES)
with tempfile.TemporaryDirectory() as out:
    data, val = load("train", per_class=20), load("val", per_class=20)
    sketchzoo.finetune("duet-base", data, out, val=val, epochs=10)
    shutil.copy(Path(out, "confusion.png"), Path(__file__).parents[1] / "images")
