"""A stage for each network. Each has a critic, whose features give content and style losses."""

from typing import ClassVar

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits

from sketchzoo import InputError, StrokeSeq
from sketchzoo.datasets import Dataset
from sketchzoo.nn import Attempt, Contest, Critic
from sketchzoo_hair import fields
from sketchzoo_hair.model import DeepSketchHair, field, masked
from sketchzoo_hair.sketching import sketch_of

WEIGHTS = {"content": 0.05, "style": 0.2, "penalty": 10.0, "joins": 0.65}
ADVERSARIAL, PROJECTION, LAPLACIAN, KEEPING = 0.005, 0.2, 0.2, 0.1
TURNS = np.arange(-180, 180, 5)
OTHER_STYLE = 0.3
"""The share of edits that start from another style, and not from the same one's front."""
Inputs = dict[str, Tensor]


class HairLoss(Contest):
    model: DeepSketchHair
    network: ClassVar[str]

    def __init__(self, model: DeepSketchHair) -> None:
        channels = 2 if self.network == "s2o" else 3 * model.grid.shape[0]
        super().__init__(model, Critic(3 + channels, (16, 32, 32)), ADVERSARIAL, **WEIGHTS)

    def learning(self) -> nn.Module:
        return self.model.get_submodule(self.network)

    def prepare(self, data: Dataset) -> None:
        if "style" not in data.extras:
            raise InputError(f"{data.origin.name} has no hair; see docs/hair.md")
        for style in data.extras["style"]:
            style.volume(self.model.grid)
        self.model.eval()
        self.learning().train()

    def volumes(self, examples: Dataset) -> Tensor:
        """Half of them are mirrored."""
        true = torch.stack([style.volume(self.model.grid) for style in examples.extras["style"]])
        true[::2] = true[::2].flip(4)
        true[::2, 0] *= -1
        return true.to(self.model.device)

    def sketched(self, true: Tensor, turns: list[float]) -> tuple[Tensor, Tensor, Inputs]:
        """The turned volumes, their views, and the network's inputs for new sketches of those."""
        model, rng = self.model, np.random.default_rng(int(torch.randint(1 << 62, ())))
        true = fields.turned(true, turns)
        depth = torch.stack([*map(model.grid.depth, turns)])[:, None].to(true.device)
        views = fields.viewed(true, depth)
        drawn = [sketch_of(view, model.grid, rng).drawn() for view in views.cpu().numpy()]
        given = model.tensors(model.preprocessing(StrokeSeq.concat(drawn)), turns)
        return true, views, model.on_device(given)

    def turns(self, count: int, turned: float = 1) -> list[float]:
        chosen = TURNS[torch.randint(len(TURNS), (count,)).numpy()]
        return np.where(torch.rand(count).numpy() < turned, chosen, 0).tolist()

    def on_volumes(self, raw: Tensor, true: Tensor, view: Tensor, given: Inputs) -> Attempt:
        made, full = field(raw), (fields.fullness(true) > fields.FULL).float()
        hair, chance, count = raw[:, :1], raw[:, :1].sigmoid(), full.sum()
        loss = binary_cross_entropy_with_logits(hair, full, reduction="sum") / count
        shared = (chance * full).flatten(1).sum(1)
        loss = loss + (1 - shared / ((chance + full).flatten(1).sum(1) - shared)).mean()

        at = full[:, 0] > 0
        ways, wanted = (nn.functional.normalize(x.movedim(1, 4)[at]) for x in (raw[:, 1:], true))
        loss = loss + 2 * (ways - wanted).norm(dim=1).mean()
        layer, found = fields.front(true, given["depth"])
        astray = 1 - (fields.projected(raw[:, 1:], layer) * view).sum(dim=1, keepdim=True)
        loss = loss + PROJECTION * (astray * found).sum() / found.sum()
        error = made - true
        loss = (
            loss + LAPLACIAN * sum(error.diff(dim=d).square().sum() for d in (2, 3, 4)) / count / 3
        )
        condition = masked(view, given["hint"])
        return Attempt(loss, *(torch.cat([condition, x.flatten(1, 2)], 1) for x in (true, made)))


class S2O(HairLoss):
    network = "s2o"

    def attempt(self, examples: Dataset) -> Attempt:
        _, true, given = self.sketched(self.volumes(examples), self.turns(len(examples), 0.4))
        mask = fields.fullness(true) > fields.FULL
        made = self.model.orient(**given) * mask
        loss = ((made - true).square().sum(dim=1)[mask[:, 0]] + 1e-4).sqrt().mean()
        return Attempt(loss, *(torch.cat([given["hint"], x], dim=1) for x in (true, made)))


class O2V(HairLoss):
    """It lifts what S2ONet makes, and not the true view, as it will in use."""

    network = "o2v"

    def attempt(self, examples: Dataset) -> Attempt:
        true, _, given = self.sketched(self.volumes(examples), [0] * len(examples))
        with torch.no_grad():
            view = self.model.orient(**given)
        return self.on_volumes(self.model.lift(view, **given), true, view, given)


class V2V(HairLoss):
    """What the bust hides from the new view is also kept near its old values."""

    network = "v2v"

    def attempt(self, examples: Dataset) -> Attempt:
        whole, turns = self.volumes(examples), self.turns(len(examples))
        true, _, given = self.sketched(whole, turns)
        others = round(OTHER_STYLE * len(whole))
        earlier = torch.cat([whole[:others].roll(1, 0), whole[others:]])
        with torch.no_grad():
            old = fields.turned(self.model(**self.sketched(earlier, [0] * len(whole))[2]), turns)
            view = self.model.orient(**given)
        raw = self.model.edit(old, view, **given)
        loss, real, made = self.on_volumes(raw, true, view, given)
        hidden = ~fields.before(given["depth"], old.shape[2])
        moved = ((made[:, 3:].view_as(old) - old) * hidden).square().sum()
        return Attempt(loss + KEEPING * moved / fields.fullness(old).sum().clamp(min=1), real, made)
