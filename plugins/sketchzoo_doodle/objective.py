"""The two stages: imitation, and double Q-learning. Both learn from a replay of what they did."""

from copy import deepcopy
from typing import Annotated, NamedTuple

import torch
from msgspec import Meta
from torch import Tensor
from torch.nn.functional import cross_entropy, huber_loss

from sketchzoo.datasets import Dataset
from sketchzoo.nn import Objective
from sketchzoo.tasks import Fraction
from sketchzoo_doodle.demonstrator import merits
from sketchzoo_doodle.easel import Easel
from sketchzoo_doodle.model import TEMPERATURE, Doodler
from sketchzoo_doodle.playing import best

Replays = Annotated[int, Meta(ge=1, le=64)]
MEMORY = 128
"""So many of the latest steps are kept, of every page."""
URGENCY, FOLLOWING = 0.5, 0.02
"""The power of an error that is its priority, and how fast the target network follows."""


class Steps(NamedTuple):
    seen: Tensor
    shown: Tensor
    """The demonstrator's probability for each action."""
    action: Tensor
    reward: Tensor
    then: Tensor
    """What was seen after the action."""
    goes_on: Tensor
    priority: Tensor


class Imitation(Objective):
    """Cross-entropy with the demonstrator's choice.

    As many episodes as a batch has sketches run side by side, and each training step takes one
    step in them all. A batch only supplies the pictures that replace those which are done. The
    agent takes over the pen by degrees, and so learns to recover from its own mistakes (DAgger).
    A step learns from `replays` remembered steps for each new one.
    """

    model: Doodler

    def __init__(self, model: Doodler, replays: Replays = 4) -> None:
        super().__init__(model)
        self.replays, self.taken = replays, 0
        self.easel: Easel | None = None

    def forward(self, examples: Dataset, player: str) -> Tensor:
        remembered = self.advance(examples, guided=max(1 - 2 * self.progress, 0))
        rows = torch.randint(remembered, (self.replays * len(examples),), device=self.model.device)
        logits, _ = self.model(self.memory.seen[rows].float())
        return cross_entropy(logits, self.memory.shown[rows])

    @torch.no_grad()
    def advance(self, examples: Dataset, guided: float) -> int:
        """Take a step on every page, and say how many rows of the memory are filled."""
        if self.easel is None:
            self.easel = self.model.easel(examples.sketches)
        elif len(done := self.easel.done.nonzero()[:, 0]):
            self.easel[done] = self.model.easel(examples[: len(done)].sketches)
        easel = self.easel
        logits, _ = self.model(seen := easel.seen())
        torch.clear_autocast_cache()  # weights that were cast here might pass on no gradient
        with torch.autocast(seen.device.type, enabled=False):
            rewards = easel.rewards()
            shown = merits(easel, rewards) / TEMPERATURE
        logits = torch.where(torch.rand_like(logits[:, :1]) < guided, shown, logits)
        noise = torch.empty_like(logits).exponential_().clamp(min=1e-20).log()
        easel.step(action := best(logits - noise, easel.allowed()))
        reward = rewards.gather(1, action[:, None])[:, 0]
        return self._remember(
            Steps(
                seen.half(),
                shown.softmax(1),
                action,
                reward,
                easel.seen().half(),
                goes_on=easel.left > 0,
                priority=torch.ones_like(reward),
            )
        )

    def _remember(self, steps: Steps) -> int:
        pages = len(steps.action)
        if not self.taken:
            self.memory = Steps(*(new.new_zeros(MEMORY * pages, *new.shape[1:]) for new in steps))
        start = self.taken % MEMORY * pages
        for column, new in zip(self.memory, steps, strict=True):
            column[start : start + pages] = new
        self.taken += 1
        return min(self.taken, MEMORY) * pages


class QLearning(Imitation):
    """Double Q-learning with prioritised replay. The agent explores by drawing from its logits.

    As in DQfD, imitation stays a part of the loss. Its weight falls from 1 to `imitation` over the
    first quarter, while the values are still wrong.
    """

    def __init__(
        self,
        model: Doodler,
        replays: Replays = 4,
        discount: Fraction = 0.9,
        imitation: Fraction = 0.02,
    ) -> None:
        super().__init__(model, replays)
        self.discount, self.imitation = discount, imitation
        self.target = deepcopy(model).requires_grad_(False)

    def forward(self, examples: Dataset, player: str) -> Tensor:
        remembered = self.advance(examples, guided=0)
        priorities = self.memory.priority[:remembered]
        rows = priorities.multinomial(self.replays * len(examples), replacement=True)
        steps = Steps(*(column[rows] for column in self.memory))
        logits, values = self.model(steps.seen.float())
        value, wanted = values.gather(1, steps.action[:, None])[:, 0], self._wanted(steps)
        priorities[rows] = ((value.detach() - wanted).abs() + 0.05) ** URGENCY

        errors = huber_loss(value, wanted, reduction="none")
        weights = 1 / steps.priority  # which undo the bias of drawing by priority
        kept = self.imitation ** min(4 * self.progress, 1)
        losses = errors + kept * cross_entropy(logits, steps.shown, reduction="none")
        return (weights * losses).sum() / weights.sum()

    @torch.no_grad()
    def _wanted(self, steps: Steps) -> Tensor:
        """The reward, and the target network's value of the action that the model would take."""
        for slow, fast in zip(self.target.parameters(), self.model.parameters(), strict=True):
            slow.lerp_(fast, FOLLOWING)
        then = steps.then.float()
        choice = self.model(then)[0].argmax(1, keepdim=True)
        later = self.target(then)[1].gather(1, choice)[:, 0]
        return steps.reward + self.discount * steps.goes_on * later
