"""Learning from how well a recogniser does on what is kept."""

from typing import Annotated

import numpy as np
import torch
from msgspec import Meta
from torch import Tensor

from sketchzoo import StrokeSeq, load
from sketchzoo.datasets import Dataset
from sketchzoo.nn import Objective
from sketchzoo.sketch.cutting import keep_best
from sketchzoo.tasks import NO_GOAL, Fraction
from sketchzoo_abstraction.agent import Agent

LEAST, MOST = 0.2, 0.7
"""Each sketch gets a budget from this range."""
TOLD = 0.5
"""The share of the sketches whose goal the agent is told."""


class Reinforce(Objective):
    """The policy gradient, with the mean reward of the same sketch's tries as the baseline.

    The goal is what the `teacher` recognises. For a class that it lacks, that is its answer to
    the whole sketch.
    """

    def __init__(
        self,
        model: Agent,
        teacher: str,
        tries: Annotated[int, Meta(ge=2, le=256)] = 6,
        curiosity: Fraction = 0.002,
    ) -> None:
        super().__init__(model)
        self.teacher = load(teacher, task="recognition").requires_grad_(False)
        self.tries, self.curiosity = tries, curiosity

    def forward(self, examples: Dataset, player: str) -> Tensor:
        model = self.model
        view = model.view(examples.sketches)
        keep = torch.empty(len(view)).uniform_(LEAST, MOST).numpy()
        goal = np.where(
            torch.rand(len(view)).numpy() < TOLD, model.label_indices(examples), NO_GOAL
        )
        worth = np.empty((self.tries, len(view.points)), np.float32)
        groups = []
        for points, inputs in model.batches(view, keep=keep, goal=goal):
            tries = model.explore(self.tries, **inputs)
            worth[:, points] = (
                tries.worth.flatten(1).cpu().numpy().repeat(model.preprocessing.run, 1)
            )
            groups.append((np.unique(view.sketch_of_point[points]), tries))

        kept = keep_best(
            StrokeSeq.concat([view] * self.tries), worth.ravel(), np.tile(keep, self.tries)
        )
        reward = self._reward(examples, view, kept).to(model.device)
        gain = reward - reward.mean(0)
        losses = [
            -(gain[:, sketches] * tries.likelihood).mean(0) - self.curiosity * tries.entropy
            for sketches, tries in groups
        ]
        return torch.cat(losses).mean()

    def _reward(self, examples: Dataset, whole: StrokeSeq, kept: StrokeSeq) -> Tensor:
        """[tries, sketches]. The root rewards a class's rise from far behind too."""
        truth = self.teacher.label_indices(examples)
        if (truth < 0).any():
            truth = np.where(truth < 0, self.teacher.answer(whole).argmax(1), truth)
        chances = (
            torch.from_numpy(self.teacher.answer(kept)).softmax(1).view(self.tries, len(whole), -1)
        )
        return chances[:, np.arange(len(whole)), truth].sqrt()
