"""Adversarial training (Goodfellow et al., 2014): its two losses, a critic, and their contest."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.functional import l1_loss, leaky_relu, softplus

from sketchzoo.nn.objective import Objective

WARMING = 0.05
"""For this share of a stage the critic learns, but is not yet heeded."""
PENALISED_EVERY = 4


def fooling(made: Tensor) -> Tensor:
    """What the generator minimises, in the form that does not saturate."""
    return softplus(-made.float()).mean()


def telling(real: Tensor, made: Tensor) -> Tensor:
    """What the discriminator minimises."""
    return fooling(real) + fooling(-made)


def gram(features: Tensor) -> Tensor:
    """[pictures, channels, channels]: how much each two channels go together over a map."""
    flat = features.flatten(2).float()
    return flat @ flat.mT / flat.shape[2]


class Critic(nn.Module):
    """Judges each patch of a picture (Isola et al., 2017). Each layer halves the size."""

    def __init__(self, inputs: int, widths: Sequence[int]) -> None:
        super().__init__()
        self.layers = nn.ModuleList(
            nn.Conv2d(a, b, 4, 2, 1) for a, b in pairwise((inputs, *widths))
        )
        self.verdict = nn.Conv2d(widths[-1], 1, 3, padding=1)

    def forward(self, pictures: Tensor) -> list[Tensor]:
        """The map of each layer, and last the logits of being real."""
        x, maps = pictures.contiguous(memory_format=torch.channels_last), []
        for layer in self.layers:
            maps.append(x := leaky_relu(layer(x), 0.2))
        return [*maps, self.verdict(x)]


class Attempt(NamedTuple):
    loss: Tensor
    """The model's own, without the critic."""
    real: Tensor
    made: Tensor
    """What the critic is shown, with whatever it is conditioned on as further channels."""


class Contest(Objective):
    """A model and a critic take turns on each batch. A subclass makes the `attempt`.

    The weights are those of fooling the critic, of matching its features and their Gram matrices,
    and of the critic's gradient penalty (Mescheder et al., 2018). The critic joins at `joins`.
    """

    def __init__(
        self,
        model: Any,
        critic: Critic,
        adversarial: float,
        *,
        content: float = 0,
        style: float = 0,
        penalty: float = 0,
        joins: float = 0,
    ) -> None:
        super().__init__(model)
        self.critic, self.adversarial, self.joins = critic, adversarial, joins
        self.content, self.style, self.penalty = content, style, penalty
        self.shown: tuple[Tensor, ...] = ()

    def attempt(self, batch: Any) -> Attempt:
        raise NotImplementedError

    def learning(self) -> nn.Module:
        """The part of the model that plays."""
        return self.model

    def players(self) -> Mapping[str, Iterable[nn.Parameter]]:
        return {"model": self.learning().parameters(), "critic": self.critic.parameters()}

    def forward(self, batch: Any, player: str) -> Tensor:
        if player == "critic":
            return self._judging(*self.shown)
        loss, real, made = self.attempt(batch)
        self.shown = real.detach(), made.detach()
        if self.progress < self.joins + WARMING:
            return loss
        *features, verdict = self.critic(made)
        if self.content or self.style:
            with torch.no_grad():
                wanted = self.critic(real)
            for mine, theirs in zip(features, wanted, strict=False):
                loss = loss + self.content * l1_loss(mine.float(), theirs.float())
                if self.style:
                    loss = loss + self.style * l1_loss(gram(mine), gram(theirs))
        return loss + self.adversarial * fooling(verdict)

    def _judging(self, real: Tensor, made: Tensor) -> Tensor:
        if self.progress < self.joins:
            return 0 * self.critic.verdict.weight.sum()
        penalised = bool(self.penalty and torch.randint(PENALISED_EVERY, ()) == 0)
        verdict = self.critic(real.requires_grad_(penalised))[-1]
        loss = telling(verdict, self.critic(made)[-1])
        if penalised:
            [slope] = torch.autograd.grad(verdict.mean((1, 2, 3)).sum(), real, create_graph=True)
            loss = loss + PENALISED_EVERY * self.penalty * slope.square().sum() / len(real)
        return loss
