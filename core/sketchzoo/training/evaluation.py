"""The one evaluation loop."""

from collections.abc import Callable, Iterable
from functools import partial

import numpy as np

from sketchzoo import datasets
from sketchzoo.datasets import AT_A_TIME, Dataset
from sketchzoo.errors import InputError
from sketchzoo.files import PathLike
from sketchzoo.hub.config import Result
from sketchzoo.hub.loading import obtain
from sketchzoo.hub.locating import architecture_of
from sketchzoo.hub.model import Measure, Model
from sketchzoo.progress import progress_bar


def evaluate(
    model: Model | PathLike,
    data: Dataset | PathLike,
    split: str = "test",
    *,
    task: str | None = None,
    progress: bool = True,
) -> list[Result]:
    """Measure a model on a dataset, or on a split of the one at a path.

    The metrics are those of `task`, or of the model's main one.
    """
    data, measure = prepared(obtain(model, task), data, split, task)
    with progress_bar(progress) as bar:
        count, results = measured(measure, data, partial(bar.track, description=data.split))
    if lacking := len(data) - count:
        bar.console.print(f"left out {lacking:,} sketches of classes that the model lacks")
    return results


def prepared(
    model: Model, data: Dataset | PathLike, split: str = "test", task: str | None = None
) -> tuple[Dataset, Measure]:
    if not isinstance(data, Dataset):
        data = datasets.load(datasets.detect(data), data, split)
    data = data.numbered()
    return data, model.measure_for(task or architecture_of(model.config).tasks[0], data)


def measured(
    measure: Measure, data: Dataset, track: Callable[[range], Iterable[int]] = iter
) -> tuple[int, list[Result]]:
    """How many examples the model could be measured on, and the results."""
    starts = track(range(0, len(data), AT_A_TIME))
    parts = [measure.observe(data[start : start + AT_A_TIME]) for start in starts]
    if not (parts := [part for part in parts if any(map(len, part.values()))]):
        raise InputError(f"{data.origin.name} has no sketch of a class that the model knows")
    observations = {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}
    count = len(next(iter(observations.values())))
    counts = {name: int((each == each).sum()) for name, each in observations.items()}  # not NaN
    if not (scores := measure.score(observations)):
        raise InputError(f"no metric applies to any sketch of {data.origin.name}; give it more")
    return count, [
        Result(data.origin.name, data.split, metric, round(value, 6), counts.get(metric, count))
        for metric, value in scores.items()
    ]
