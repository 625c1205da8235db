"""The one evaluation loop."""

import numpy as np

from sketchzoo import datasets
from sketchzoo.datasets import Dataset
from sketchzoo.errors import InputError
from sketchzoo.files import PathLike
from sketchzoo.hub.config import Result
from sketchzoo.hub.loading import obtain
from sketchzoo.hub.model import Model
from sketchzoo.training.progress import progress_bar

EXAMPLES_AT_A_TIME = 1024


def evaluate(
    model: Model | PathLike, data: Dataset | PathLike, split: str = "test", *, progress: bool = True
) -> list[Result]:
    """Measure a model with its task's metrics, on a dataset or on a split of the one at a path."""
    if not isinstance(data, Dataset):
        data = datasets.load(datasets.detect(data), data, split)
    measured: Model = obtain(model)
    with progress_bar(progress) as bar:
        starts = bar.track(range(0, len(data), EXAMPLES_AT_A_TIME), description=data.split)
        parts = [measured.observe(data[start : start + EXAMPLES_AT_A_TIME]) for start in starts]
    count = sum(len(next(iter(part.values()))) for part in parts)
    if not count:
        raise InputError(f"{data.origin.name} has no sketch of a class that the model knows")
    if count < len(data):
        bar.console.print(
            f"left out {len(data) - count:,} sketches of classes that the model lacks"
        )
    observations = {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}
    return [
        Result(data.origin.name, data.split, metric, round(value, 6), count)
        for metric, value in measured.score(observations).items()
    ]
