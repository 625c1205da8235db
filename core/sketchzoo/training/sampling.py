"""Which examples each step sees. It depends only on the seed and on how many came before."""

import dataclasses
from collections.abc import Sequence

import numpy as np

from sketchzoo.datasets import Dataset, SketchStore
from sketchzoo.hub.recipe import Augment, Recipe
from sketchzoo.registry import registry
from sketchzoo.sketch import Sketches, StrokeSeq, traced
from sketchzoo.sketch.ragged import Indices

MOST_REPEATS = 10


class Sampler:
    """An endless sequence of examples, shuffled anew for each epoch."""

    def __init__(self, data: Dataset, recipe: Recipe, skipped: int = 0) -> None:
        """A run skips as many examples as earlier runs saw, or it would repeat their first ones."""
        self.data, self.seed, self.skipped = data, recipe.seed, skipped
        self.pool = np.arange(len(data))
        if recipe.balance:
            sizes = np.bincount(data.targets)
            repeats = np.median(sizes[sizes > 0]) // sizes[data.targets]
            self.pool = self.pool.repeat(repeats.clip(1, MOST_REPEATS).astype(np.int64))
        self._epoch, self._order = -1, self.pool
        self._traced = traced_once(data)

    def __len__(self) -> int:
        return len(self.pool)

    def batch(self, seen: int, size: int, steps: Sequence[Augment] = ()) -> Dataset:
        """The `size` examples that follow the first `seen`, in a form that the `steps` take."""
        epochs, places = np.divmod(self.skipped + np.arange(seen, seen + size), len(self))
        parts = [self._shuffled(epoch)[places[epochs == epoch]] for epoch in np.unique(epochs)]
        return (self._traced if _need_strokes(steps) else self.data)[np.concatenate(parts)]

    def _shuffled(self, epoch: int) -> Indices:
        if epoch != self._epoch:
            self._epoch = epoch
            self._order = np.random.default_rng([self.seed, epoch]).permutation(self.pool)
        return self._order


@dataclasses.dataclass
class _Listed:
    sketches: list

    def __len__(self) -> int:
        return len(self.sketches)

    def take(self, indices: Indices) -> Sketches:
        return [self.sketches[index] for index in indices]


@dataclasses.dataclass
class _TracedOnce:
    store: SketchStore
    kept: dict[int, StrokeSeq] = dataclasses.field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.store)

    def take(self, indices: Indices) -> StrokeSeq:
        if missing := [index for index in indices.tolist() if index not in self.kept]:
            read = self.store.take(np.array(missing))
            if isinstance(read, StrokeSeq) and len(missing) == len(indices):
                return read
            self.kept.update(zip(missing, traced(read), strict=True))
        return StrokeSeq.concat([self.kept[index] for index in indices.tolist()])


def traced_once(data: Dataset) -> Dataset:
    """The same examples as strokes. A picture is traced when it is first read, and then kept."""
    return dataclasses.replace(data, store=_TracedOnce(data.store))


def _need_strokes(steps: Sequence[Augment]) -> bool:
    return not all(registry().augmentations[step.name].pictures for step in steps)


def augmented(examples: Dataset, steps: Sequence[Augment], rng: np.random.Generator) -> Dataset:
    """The examples, changed by each augmentation in turn. With none, they are not read yet."""
    if not steps:
        return examples
    sketches = examples.sketches
    batches = sketches if isinstance(sketches, list) else [sketches]
    if _need_strokes(steps):
        batches = [sketches := traced(batches)]
    for step in steps:
        batches = [batch.augment(step.name, rng, **step.options) for batch in batches]
    store = _Listed(batches) if isinstance(sketches, list) else batches[0]
    return dataclasses.replace(examples, store=store, rows=None)
