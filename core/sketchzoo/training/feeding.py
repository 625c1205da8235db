"""The batches of a stage, made as they are needed or ahead of time by other processes."""

import multiprocessing
import os
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from typing import Any

import numpy as np
from accelerate import Accelerator
from torch.utils import data

from sketchzoo.errors import InputError, SketchzooError
from sketchzoo.hub.recipe import Stage
from sketchzoo.nn import Objective
from sketchzoo.training.sampling import Sampler, augmented

MOST_WORKERS = 16


def workers_for(accelerator: Accelerator, asked: int | None) -> int:
    """By default the cores that a GPU leaves idle. Workers are forked, which needs Linux."""
    if asked is None:
        if accelerator.device.type != "cuda" or sys.platform != "linux":
            return 0
        spare = len(os.sched_getaffinity(0)) // int(os.environ.get("LOCAL_WORLD_SIZE", 1)) - 1
        return min(max(spare, 0), MOST_WORKERS)
    if asked < 0 or (asked and "fork" not in multiprocessing.get_all_start_methods()):
        raise InputError(f"got workers={asked}; expected 0, or more on a system that can fork")
    return asked


@dataclass
class Feed(data.Dataset):
    """A batch depends only on how many examples came before it, so a resumed run goes on exactly
    as it would have, with any number of workers."""

    sampler: Sampler
    objective: Objective
    stage: Stage
    size: int
    rank: int
    processes: int

    def __getitem__(self, seen: int) -> Any:
        """A seed for torch, and the batch. An error is returned, or a worker would reword it."""
        rng = np.random.default_rng([self.sampler.seed, seen, self.rank])
        seed, steps = int(rng.integers(1 << 62)), self.stage.augmentations
        try:
            examples = self.sampler.batch(seen, self.size, steps)[self.rank :: self.processes]
            return seed, self.objective.batch(augmented(examples, steps, rng))
        except SketchzooError as error:
            return error

    def after(self, seen: int, workers: int) -> Iterator[tuple[int, Any]]:
        places: Any = count(seen, self.size)
        made: Any = map(self.__getitem__, places)
        if workers and type(self.objective).batch is not Objective.batch:
            self[seen]  # What this compiles, the workers inherit.
            made = data.DataLoader(
                self, None, sampler=places, num_workers=workers, multiprocessing_context="fork"
            )
        for each in made:
            if isinstance(each, SketchzooError):
                raise each
            yield each
