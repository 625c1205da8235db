"""Teaching the sorter through NeuralSort (Grover et al., 2019), and sorting data with it."""

from functools import cache
from typing import Annotated

import numpy as np
import torch
from msgspec import Meta
from numpy.random import Generator
from torch import Tensor

from sketchzoo import StrokeSeq, load
from sketchzoo.datasets import Dataset
from sketchzoo.nn import Objective
from sketchzoo.sketch import ragged
from sketchzoo.sketch.augmenting import augmentation
from sketchzoo.sketch.ordering import by_rank
from sketchzoo.tasks import NO_GOAL, Abstractor
from sketchzoo_pixelor.early import watching
from sketchzoo_pixelor.sorter import Sorter, soonest

TOLD = 0.5
"""The share of the sketches whose class the sorter is told."""
LOOKS, LAST_LOOK = 4, 0.7


def neural_sort(scores: Tensor, real: Tensor) -> Tensor:
    """[sketches, ranks, strokes]: the log of a relaxed permutation, the highest score first.

    `scores` and `real` are [sketches, strokes], and `real` is false for padding.
    """
    apart = ((scores[..., None] - scores[:, None]).abs() * real[:, None]).sum(dim=2)
    ranks = torch.arange(scores.shape[1], device=scores.device)
    slope = real.sum(dim=1, keepdim=True) - 1 - 2 * ranks
    logits = slope[..., None] * scores[:, None] - apart[:, None]
    return logits.masked_fill(~real[:, None], -1e9).log_softmax(dim=2)


class Sooner(Objective):
    """Of several orders drawn around the sorter's own, the `teacher` picks the one that it
    recognises soonest, and the relaxed permutation learns that one."""

    model: Sorter

    def __init__(
        self, model: Sorter, teacher: str, tries: Annotated[int, Meta(ge=2, le=256)] = 8
    ) -> None:
        super().__init__(model)
        self.teacher, self.tries = load(teacher, task="recognition").requires_grad_(False), tries

    def forward(self, examples: Dataset, player: str) -> Tensor:
        model, device = self.model, self.model.device
        view, category = model.view(examples.sketches), model.label_indices(examples)
        goal = np.where(torch.rand(len(view)).numpy() < TOLD, category, NO_GOAL)
        places, found = zip(*model.batches(view, goal=goal), strict=True)
        pieces = torch.cat([model.scores(**inputs).flatten() for inputs in found])
        first = np.concatenate(places).argsort()[view.stroke_offsets[:-1]]
        scores = pieces[first // model.preprocessing.run]

        noise = -torch.empty(self.tries, len(scores)).exponential_().clamp(min=1e-20).log()
        looks = (np.arange(LOOKS) + torch.rand(()).item()) * LAST_LOOK / LOOKS
        watcher, truth = watching(self.teacher, model.labels, view, category)
        best = soonest(view, (scores.detach().cpu() + noise).numpy(), watcher, truth, looks)

        owner, rank = view.sketch_of_stroke, ragged.positions(view.sketch_offsets)
        wanted = np.lexsort((-best, owner))
        real = torch.as_tensor(np.arange(rank.max() + 1) < np.diff(view.sketch_offsets)[:, None])
        padded = scores.new_zeros(real.shape).masked_scatter(real := real.to(device), scores)
        # What comes late in the ink hardly matters, and the teacher has not looked at it.
        ink = view.stroke_lengths()[wanted] + 1e-9
        before = ink.cumsum() - ink
        before -= before[view.sketch_offsets[owner]]
        weight = (1 - before / np.bincount(owner, ink)[owner] / LAST_LOOK).clip(0)
        logs = neural_sort(padded, real)[owner, rank, rank[wanted]]
        return -(logs * torch.as_tensor(weight).to(logs)).sum() / weight.sum()


@cache
def _sorter() -> Abstractor:
    return load("zoo:pixelor-sorter", task="abstraction")


@augmentation()
def sort_strokes(sketches: StrokeSeq, rng: Generator) -> StrokeSeq:
    """Draw first what the network of `pixelor-sorter` finds most telling."""
    worth = _sorter().worth(sketches, 1, np.full(len(sketches), NO_GOAL))
    return by_rank(sketches, -worth[sketches.stroke_offsets[:-1]])[0]
