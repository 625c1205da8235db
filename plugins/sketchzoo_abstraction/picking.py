"""The agent that picks one stroke after another."""

import torch
from torch import Tensor, nn

from sketchzoo import StrokeSeq
from sketchzoo.nn import over_strokes
from sketchzoo.sketch.ragged import Floats, Indices, positions
from sketchzoo.tasks import Config
from sketchzoo_abstraction.agent import Agent, Tries

TAKEN = -1e4
FIRST_TO_LAST = 8.0
"""How far the first pick's log-odds are above the last one's."""


class Picker(Agent):
    picks = True

    def __init__(self, config: Config) -> None:
        super().__init__(config)
        width = self.settings.width
        self.goals = nn.Parameter(torch.zeros(len(self.labels) + 1, width))  # the last is no goal
        self.candidate = nn.Linear(width + 1, width)
        self.situation = nn.Linear(2 * width + 2, width, bias=False)
        self.rate = nn.Linear(width, 1)

    def forward(self, points: Tensor, starts: Tensor, keep: Tensor, goal: Tensor) -> Tensor:
        return self._pick(1, points, starts, keep, goal, greedy=True).worth[0]

    def odds(self, strokes: StrokeSeq, worth: Floats) -> tuple[Floats, Indices]:
        return FIRST_TO_LAST * worth, positions(strokes.sketch_offsets)[strokes.stroke_of_point]

    def explore(
        self, tries: int, points: Tensor, starts: Tensor, keep: Tensor, goal: Tensor
    ) -> Tries:
        return self._pick(tries, points, starts, keep, goal, greedy=False)

    def _pick(
        self, tries: int, points: Tensor, starts: Tensor, keep: Tensor, goal: Tensor, greedy: bool
    ) -> Tries:
        """A stroke's first piece stands for it. The first pick is worth 1, later ones less."""
        first = starts[:, :: self.preprocessing.run]
        ink = over_strokes(self.ink(points, starts)[..., None], first, "sum")
        strokes = over_strokes(self.read(points, starts), first, "mean").float()
        candidates = self.candidate(torch.cat([strokes, 2 * ink.sqrt()], dim=2))
        candidates = candidates + self.goals[goal, None].to(candidates)
        weighted, counts = strokes * ink.sqrt(), first.sum(1, keepdim=True)
        whole = (weighted * first[..., None]).sum(1)

        left, worth = first.expand(tries, -1, -1), ink.new_zeros(tries, *first.shape)
        chosen, spent = whole.new_zeros(tries, *whole.shape), ink.new_zeros(tries, len(ink))
        likelihood, entropies = torch.zeros_like(spent), []
        sketch = torch.arange(len(first), device=first.device)
        for step in range(int(counts.max())):
            counted = left.any(2) & (spent < keep)
            if not greedy and not counted.any():
                break
            room = 4 * torch.stack([spent, keep - spent], dim=2)
            situation = self.situation(torch.cat([chosen, whole - chosen, room], dim=2))
            scores = self.rate((candidates + situation[:, :, None]).relu())[..., 0].float()
            logs = scores.masked_fill(~left, TAKEN).log_softmax(2)
            pick = (logs if greedy else logs - torch.empty_like(logs).exponential_().log()).argmax(
                2
            )
            picked = left & (torch.arange(left.shape[2]).to(pick) == pick[..., None])
            likelihood = likelihood + (logs * picked).sum(2) * counted
            entropies.append((-(logs.exp() * logs).sum(2) * counted).mean())
            worth, left = worth + picked * (1 - step / counts), left & ~picked
            chosen, spent = chosen + weighted[sketch, pick], spent + ink[sketch, pick, 0]
        of_strokes = over_strokes(worth.permute(1, 2, 0), first, "max").permute(2, 0, 1)
        return Tries(of_strokes, likelihood, torch.stack(entropies).sum())
