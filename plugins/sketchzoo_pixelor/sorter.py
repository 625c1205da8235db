"""The stroke sorter: a score for each stroke, and the highest is drawn first."""

from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from sketchzoo import ModelError, StrokeSeq
from sketchzoo.datasets import Dataset
from sketchzoo.nn import Block, over_strokes
from sketchzoo.sketch import ragged, traced
from sketchzoo.sketch.ordering import by_rank
from sketchzoo.sketch.ragged import Floats, Indices
from sketchzoo.tasks import NO_GOAL, Config, Depth, Observations, judge_named
from sketchzoo_abstraction.agent import Agent, AgentSettings
from sketchzoo_pixelor.early import Watcher, watching

LOOKS = (0.06, 0.16, 0.28, 0.42, 0.6)
"""The shares of the ink at which the adviser compares orders."""
STEEPEST = 8.0
SPREAD = 0.6
"""Of the scores, beside the 1.28 of the noise with which other orders are tried."""


class SorterSettings(AgentSettings, frozen=True):
    layers: Depth = 2


class Sorter(Agent):
    settings: SorterSettings
    picks = True
    validated_on = 64
    usual_call = "reorder"

    def __init__(self, config: Config) -> None:
        super().__init__(config)
        width = self.settings.width
        self.goals = nn.Parameter(torch.zeros(len(self.labels) + 1, width))  # the last is no goal
        self.blocks = nn.Sequential(*(Block(width) for _ in range(self.settings.layers)))
        self.rate = nn.Sequential(nn.Linear(2 * width + 1, width), nn.ReLU(), nn.Linear(width, 1))

    def forward(self, points: Tensor, starts: Tensor, keep: Tensor, goal: Tensor) -> Tensor:
        """One order serves every budget. Each sketch's scores are brought to one spread."""
        scores = self.scores(points, starts, goal)
        return (SPREAD * nn.functional.layer_norm(scores, scores.shape[1:], eps=1e-8)).sigmoid()

    def scores(self, points: Tensor, starts: Tensor, goal: Tensor) -> Tensor:
        """[sketches, pieces]: from the features of each one's stroke and of the whole sketch."""
        first = starts[:, :: self.preprocessing.run]
        h = self.blocks(self.read(points, starts) + self.goals[goal, None])
        ink = over_strokes(self.ink(points, starts)[..., None], first, "sum")
        seen = [over_strokes(h, first, "mean"), h.mean(1, keepdim=True).expand_as(h), 2 * ink**0.5]
        scores = self.rate(torch.cat(seen, dim=2))[..., 0].float()
        return STEEPEST * ((scores - scores.mean(1, keepdim=True)) / STEEPEST).tanh()

    def choose(self, strokes: StrokeSeq, keep: Any, goals: Indices) -> Floats:
        """Of the network's order and others near it, the one that the adviser recognises soonest.

        The noise is fixed, so the result is too.
        """
        worth = self.worth(strokes, keep, goals)
        if self.recognizer is None or self.settings.draws == 1:
            return worth
        self.recognizer.precision = self.precision
        scores = torch.from_numpy(worth[strokes.stroke_offsets[:-1]]).logit().numpy()
        place = ragged.positions(strokes.sketch_offsets)
        noise = np.random.default_rng(0).gumbel(size=(place.max() + 1, self.settings.draws))
        noise[:, 0] = 0
        tried = scores + noise[place].T
        watcher, truth = watching(self.recognizer, self.labels, strokes, goals)
        return soonest(strokes, tried, watcher, truth, LOOKS)[strokes.stroke_of_point]

    def observe(self, examples: Dataset) -> Observations:
        """Early-recognition efficacy, among the model's classes."""
        if self.settings.judge is None:
            raise ModelError(f"{self.config.name} names no judge in its settings")
        judge = judge_named(self.settings.judge)
        examples = examples[np.minimum(*(m.label_indices(examples) for m in (self, judge))) >= 0]
        if not len(examples):
            return {}
        strokes, goals = traced(examples.sketches), np.full(len(examples), NO_GOAL)
        watcher, truth = watching(judge, self.labels, strokes, self.label_indices(examples))
        first = strokes.stroke_offsets[:-1]
        ranks: dict[str, Any] = {
            "efficacy": -self.choose(strokes, 1, goals)[first],
            "efficacy, the network alone": -self.worth(strokes, 1, goals)[first],
            "efficacy, as drawn": first,
        }
        return {way: watcher.efficacy(by_rank(strokes, x)[0], truth) for way, x in ranks.items()}


def soonest(
    strokes: StrokeSeq, tried: Floats, watcher: Watcher, truth: Indices, looks: Any
) -> Floats:
    """[strokes]: of the scores that are `tried`, [tries, strokes], each sketch's best."""
    ordered = by_rank(StrokeSeq.concat([strokes] * len(tried)), -tried.ravel())[0]
    seen = watcher.watch(ordered, np.tile(truth, len(tried)), looks).mean(axis=1)
    best = seen.reshape(len(tried), -1).argmax(axis=0)
    return tried[best[strokes.sketch_of_stroke], np.arange(tried.shape[1])]
