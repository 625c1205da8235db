"""QuickDraw."""

from pathlib import Path

import numpy as np

from sketchzoo import StrokeSeq, read
from sketchzoo.datasets import Dataset, Origin

ORIGIN = Origin(
    "quickdraw",
    credit="The Quick, Draw! dataset, by Google and the game's players",
    terms="CC BY 4.0",
    license="cc-by-4.0",
)


def load(root: Path, split: str) -> Dataset:
    files = {path.name.removesuffix(".bin.gz"): path for path in (root / split).iterdir()}
    classes = tuple(sorted(files))
    batches = [read(files[name]) for name in classes]
    targets = np.repeat(np.arange(len(classes)), [len(batch) for batch in batches])
    return Dataset(ORIGIN, split, StrokeSeq.concat(batches), classes, targets)
