"""On-the-fly retrieval (Bhunia et al., 2020): a policy on top of a trained triplet network."""

from typing import ClassVar

import numpy as np
import torch
from torch import Tensor, nn

from sketchzoo.datasets import Dataset
from sketchzoo.hub.model import Measure
from sketchzoo.sketch import traced
from sketchzoo.tasks import Config, Observations, Width
from sketchzoo.tasks.ranks import Ranks
from sketchzoo.tasks.searching import cosine_from
from sketchzoo_triplet.model import TripletNetwork, TripletSettings

STEPS = 10


class EarlySettings(TripletSettings, frozen=True):
    actions: Width = 48
    """The number of directions in which the policy moves a vector."""


class OnTheFly(TripletNetwork):
    settings: EarlySettings
    directions: Tensor
    validated_on = 128
    expected_failures: ClassVar = {"tiny_model_learns": "it only steers towers that are trained"}

    def __init__(self, config: Config) -> None:
        super().__init__(config)
        actions = self.settings.actions
        self.towers.requires_grad_(False)
        self.policy = nn.Sequential(nn.Dropout(0.3), nn.Linear(self.dimensions, actions))
        nn.init.zeros_(self.policy.get_parameter("1.weight"))
        self.register_buffer("directions", torch.zeros(actions, self.dimensions))

    def start(self, ink: Tensor, photo: bool = False) -> Tensor:
        """The starting model's unit vectors."""
        return super().encode(ink, photo)

    def forward(self, ink: Tensor, photo: bool = False) -> Tensor:
        start = self.start(ink, photo)
        return start if photo else start + self.policy(start) @ self.directions

    def encode(self, ink: Tensor, photo: bool = False) -> Tensor:  # type: ignore[override]
        return self(ink, photo)

    def measure_for(self, task: str, data: Dataset) -> Measure:
        """Also the rank of each sketch's photo at every tenth of its ink, and that at the start."""
        whole = super().measure_for(task, data)
        if not data.gallery or (gallery := data.gallery()).kind != "photo":
            return whole
        distances = cosine_from(self.embed_gallery(gallery))

        def observe(examples: Dataset) -> Observations:
            strokes, found = traced(examples.sketches), dict(whole.observe(examples))
            own = gallery.pairs(examples)[:, None] == np.arange(len(gallery))
            rivals = np.array(examples.classes)[examples.targets, None] == gallery.labels
            steps = [strokes.unfinished(step / STEPS) for step in range(1, STEPS + 1)]
            for ending, network in (("", self), (", starting model", self.start)):
                ranks = []
                for step in steps:
                    vectors = torch.cat([rows for _, rows in self.outputs(step, network)])
                    apart = np.where(rivals, distances(vectors.numpy()), np.inf)
                    ranks.append(Ranks.of(apart, own).first())
                found[f"mean rank while drawing{ending} (places)"] = np.mean(ranks, axis=0)
                found[f"mean 1/rank while drawing{ending}"] = np.mean(np.reciprocal(ranks), axis=0)
            return found

        return whole._replace(observe=observe)
