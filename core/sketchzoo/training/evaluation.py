"""The one evaluation loop."""

from collections.abc import Callable, Iterable
from functools import partial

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
    with progress_bar(progress) as bar:
        count, results = _measure(obtain(model), data, partial(bar.track, description=data.split))
    if lacking := len(data) - count:
        bar.console.print(f"left out {lacking:,} sketches of classes that the model lacks")
    return results


def measure(model: Model, data: Dataset) -> list[Result]:
    """`evaluate`, without its messages."""
    return _measure(model, data, iter)[1]


def _measure(
    model: Model, data: Dataset, track: Callable[[range], Iterable[int]]
) -> tuple[int, list[Result]]:
    """How many examples the model could be measured on, and the results."""
    starts = track(range(0, len(data), EXAMPLES_AT_A_TIME))
    parts = [model.observe(data[start : start + EXAMPLES_AT_A_TIME]) for start in starts]
    if not (parts := [part for part in parts if any(map(len, part.values()))]):
        raise InputError(f"{data.origin.name} has no sketch of a class that the model knows")
    observations = {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}
    count = len(next(iter(observations.values())))
    counts = {name: int((each == each).sum()) for name, each in observations.items()}  # not NaN
    return count, [
        Result(data.origin.name, data.split, metric, round(value, 6), counts.get(metric, count))
        for metric, value in model.score(observations).items()
    ]
