"""How a model's main metric stands up to random transforms (after Xu et al.'s survey, 2023)."""

import dataclasses
from dataclasses import dataclass

import numpy as np

from sketchzoo.datasets import Dataset
from sketchzoo.errors import InputError
from sketchzoo.files import PathLike
from sketchzoo.hub.loading import obtain
from sketchzoo.hub.model import Model
from sketchzoo.hub.recipe import Augment
from sketchzoo.progress import progress_bar
from sketchzoo.sketch import Sketches
from sketchzoo.sketch.ragged import Indices
from sketchzoo.training.boxplot import save_boxplot
from sketchzoo.training.evaluation import measured, prepared
from sketchzoo.training.sampling import augmented

TRANSFORMS = {
    "shift": ("up to a quarter of the size", Augment("shift", {"amount": 0.25})),
    "scale": ("from half to double", Augment("scale", {"zoom": 2, "stretch": 1})),
    "horizontal flip": ("half of the sketches", Augment("mirror", {"p": 0.5})),
    "vertical flip": ("half of the sketches", Augment("upend", {"p": 0.5})),
    "rotation": ("up to 45 degrees either way", Augment("rotate", {"degrees": 45})),
}


@dataclass(frozen=True)
class Trial:
    transform: str
    range: str
    metric: str
    mean: float
    deviation: float
    values: tuple[float, ...]
    """One for each repeat."""

    @classmethod
    def of(cls, transform: str, range: str, metric: str, values: list[float]) -> Trial:
        deviation = float(np.std(values, ddof=1)) if len(values) > 1 else 0.0
        mean = float(np.mean(values))
        return cls(transform, range, metric, round(mean, 6), round(deviation, 6), (*values,))


@dataclass(frozen=True)
class Robustness:
    model: str
    trials: tuple[Trial, ...]
    """The first has no transform."""

    def plot(self, path: PathLike) -> None:
        """Save a box plot, in the picture format that the name says."""
        plain, *changed = self.trials
        boxes = {trial.transform: trial.values for trial in changed}
        save_boxplot(boxes, plain.mean, f"{self.model}: {plain.metric}", path)


@dataclass
class _Transformed:
    data: Dataset
    step: Augment
    rng: np.random.Generator

    def __len__(self) -> int:
        return len(self.data)

    def take(self, indices: Indices) -> Sketches:
        return augmented(self.data[indices], [self.step], self.rng).sketches


def robustness(
    model: Model | PathLike,
    data: Dataset | PathLike,
    split: str = "test",
    *,
    task: str | None = None,
    repeats: int = 10,
    progress: bool = True,
) -> Robustness:
    """Measure a model as `evaluate` does, and then `repeats` times under each transform."""
    if repeats < 1:
        raise InputError(f"got repeats={repeats}; expected 1 or more")
    loaded = obtain(model, task)
    data, measure = prepared(loaded, data, split, task)
    plain = measured(measure, data)[1][0]
    trials = [Trial.of("none", "", plain.metric, [plain.value])]
    with progress_bar(progress) as bar:
        for name, (extent, step) in TRANSFORMS.items():
            values = []
            for seed in bar.track(range(repeats), description=name):
                store = _Transformed(data, step, np.random.default_rng(seed))
                changed = dataclasses.replace(data, store=store, rows=None, changed=True)
                values.append(measured(measure, changed)[1][0].value)
            trials.append(Trial.of(name, extent, plain.metric, values))
    return Robustness(loaded.config.name, (*trials,))
