"""The discriminator, and the generator's game with it."""

from collections.abc import Iterable, Mapping

import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy, pad

from sketchzoo.datasets import Dataset
from sketchzoo.nn import PenHead, fooling, telling
from sketchzoo.sketch.steps import JUMPED, MOVE, PADDING, SPAN
from sketchzoo.tasks import Generator, Likelihood, Weight

HIDDEN = 64


class Discriminator(nn.Module):
    """A bidirectional LSTM that says at every step whether a person drew the sketch."""

    def __init__(self) -> None:
        super().__init__()
        self.lstm = nn.LSTM(6, HIDDEN, batch_first=True, bidirectional=True)
        self.verdict = nn.Linear(2 * HIDDEN, 1)

    def forward(self, moves: Tensor, jumped: Tensor, real: Tensor) -> Tensor:
        """[sketches, points, 2, 1 and 1] to logits, [sketches, points]."""
        rows = torch.cat([moves, moves.cumsum(dim=1) / (SPAN / 2), jumped, real], dim=2) * real
        return self.verdict(self.lstm(rows)[0])[..., 0].float()


class Game(Likelihood):
    """The likelihood, and `weight` times how poorly new sketches pass the discriminator."""

    model: Generator
    made: tuple[Tensor, Tensor]
    """The rows and actions that the generator drew in its turn."""

    def __init__(
        self, model: Generator, kl: Weight = 1.0, free: Weight = 6.0, weight: Weight = 0.2
    ) -> None:
        super().__init__(model, kl, free)
        self.weight, self.discriminator = weight, Discriminator()

    def players(self) -> Mapping[str, Iterable[nn.Parameter]]:
        return {"model": self.model.parameters(), "critic": self.discriminator.parameters()}

    def forward(self, examples: Dataset, player: str) -> Tensor:
        model = self.model
        if player == "critic":
            drawn = model.inputs(model.view(examples.sketches)).values()
            return telling(self.verdicts(*drawn), self.verdicts(*self.made))

        rng = torch.Generator(model.device).manual_seed(int(torch.randint(1 << 62, ())))
        context = model.prior(torch.as_tensor(model.label_indices(examples)).to(model.device), rng)
        rows, actions = self.made = model.steps(context, None, 1.0, rng)
        outputs = model.decode(rows, context)
        # A move is its mixture's mean plus noise, so it takes the mean's gradient.
        means = PenHead.moves(outputs, actions).expected().roll(1, dims=1)
        verdicts = self.verdicts(rows, actions, pad((means - means.detach())[:, 1:], (0, 0, 1, 0)))
        chosen = actions[actions != PADDING]
        surprise = cross_entropy(PenHead.actions(outputs)[actions >= 0], chosen, reduction="none")
        reward = verdicts.detach().sigmoid()
        policy = (surprise * (reward - reward.mean())).mean()
        return super().forward(examples, player) + self.weight * (fooling(verdicts) + policy)

    def verdicts(self, rows: Tensor, actions: Tensor, nudge: Tensor | float = 0) -> Tensor:
        """[points]: at every real point. All sketches are padded alike, or that would tell."""
        real, room = actions != PADDING, (0, 0, 0, self.model.preprocessing.max_points)
        parts = rows[..., MOVE] + nudge, rows[..., JUMPED], real[..., None].float()
        logits = self.discriminator(*(pad(each, room)[:, : room[-1]] for each in parts))
        return logits[:, : real.shape[1]][real]
