"""Learning from pairs, and from a critic that also sees real rough sketches."""

from collections.abc import Iterable, Mapping
from itertools import pairwise

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits

from sketchzoo.datasets import Dataset
from sketchzoo.nn import Objective, fooling, telling
from sketchzoo.sketch import traced
from sketchzoo.tasks import Fraction
from sketchzoo_cleanup.model import Cleaner
from sketchzoo_cleanup.overdrawing import pencilled
from sketchzoo_cleanup.pages import placed

PATCH = 96
INK_WEIGHT = 1.5
CRITIC_ALONE = 0.1
"""The opening share of the stage, in which the model does not yet heed the critic."""


def _generator() -> np.random.Generator:
    return np.random.default_rng(int(torch.randint(1 << 62, ())))


class LineLoss(Objective):
    """Cross-entropy at each pixel of a patch. Where the result is judged, it weighs more."""

    def __init__(self, model: Cleaner) -> None:
        super().__init__(model)

    def forward(self, examples: Dataset, player: str) -> Tensor:
        return self.on_pairs(examples)[0]

    def on_pairs(self, examples: Dataset) -> tuple[Tensor, Tensor, Tensor]:
        """The loss, the pictures that were made, and those that were wanted."""
        pairs = self.model.pairs(traced(examples.sketches), PATCH, False, _generator())
        given, wanted, counted = (
            torch.as_tensor(x[:, None], device=self.model.device) for x in pairs
        )
        logits = self.model.network(given).float()
        weights = (1 + 3 * counted) * (1 + (INK_WEIGHT - 1) * wanted)
        loss = binary_cross_entropy_with_logits(logits, wanted, weights / weights.mean())
        return loss, logits.sigmoid(), wanted


class AdversarialLoss(LineLoss):
    """The critic sees results only, so the `rough` sketches need no clean partners."""

    def __init__(self, model: Cleaner, rough: str, weight: Fraction = 0.002) -> None:
        super().__init__(model)
        self.rough = traced(rough)
        self.weight = weight
        layers = [
            nn.Sequential(nn.Conv2d(a, b, 4, 2, 1), nn.LeakyReLU(0.2))
            for a, b in pairwise((1, 16, 32, 64, 64))
        ]
        self.critic = nn.Sequential(*layers, nn.Conv2d(64, 1, 1))
        self.shown: tuple[Tensor, ...] = ()

    def players(self) -> Mapping[str, Iterable[nn.Parameter]]:
        return {"model": self.model.parameters(), "critic": self.critic.parameters()}

    def forward(self, examples: Dataset, player: str) -> Tensor:
        self.model.eval()  # the rough sketches hold more ink, and would shift the batch norms
        if player == "critic":
            made, clean = (self.critic(pictures) for pictures in self.shown)
            return telling(clean, made)
        loss, made, wanted = self.on_pairs(examples)
        made = torch.cat(
            [made, self.model.network(self._unpaired(len(made) // 2)).float().sigmoid()]
        )
        self.shown = made.detach(), wanted
        heeded = self.weight * (self.progress > CRITIC_ALONE)
        return loss + heeded * fooling(self.critic(made))

    def _unpaired(self, count: int) -> Tensor:
        rng = _generator()
        patches = placed(self.rough[rng.integers(len(self.rough), size=count)], PATCH, False, rng)
        return torch.as_tensor(pencilled(patches, PATCH, rng)[:, None], device=self.model.device)
