"""Triplets and the relation module, for each stream, with strong or weak supervision."""

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy

from sketchzoo import InputError
from sketchzoo.datasets import Dataset
from sketchzoo.nn import Objective, bent, listwise, squared_distances, triplet
from sketchzoo.tasks import Weight
from sketchzoo_sbvr.model import Sbvr
from sketchzoo_sbvr.moments import moment

MARGIN, KIN_MARGIN = 0.5, 0.1
"""From a clip of another action or direction, and from another clip of the same."""
PAIRS, SHARPNESS = 5, 10.0
BAG, FEWEST_KEPT = 10, 3
LEVELS, KNOTS, BEND = 127, 3, 0.06


class StreamLoss(Objective):
    """With `weak`, a page is paired with any of a bag of its clip's moments. As the stage goes on,
    the farthest tenth of the bag is dropped again and again."""

    model: Sbvr
    remembered: Tensor

    def __init__(self, model: Sbvr, weak: bool = False, relation: Weight = 0.1) -> None:
        super().__init__(model)
        self.weak, self.relation, width = weak, relation, model.settings.outputs
        self.relations = nn.ModuleList(
            nn.Sequential(nn.Linear(2 * width, width), nn.ReLU(), nn.Linear(width, 1))
            for _ in range(2)
        )

    def prepare(self, data: Dataset) -> None:
        if not data.gallery or (gallery := data.gallery()).kind != "video":
            raise InputError(f"{data.origin.name} has no videos; see docs/video.md")
        model, rng = self.model, np.random.default_rng(0)
        shown = zip(data.extras["video"], data.extras["start"], strict=True)
        seen = (moment(clip.window(at, rng), model.preprocessing.size) for clip, at in shown)
        drawn = (model.tensors(model.view(some))["page"] for some in data.stream())
        self.moments = torch.stack([*map(_packed, seen)]).to(model.device)
        self.pages = torch.cat([*map(_packed, drawn)]).to(model.device)
        self.clips = torch.as_tensor(gallery.pairs(data), device=model.device)
        self.register_buffer(
            "remembered", self.pages.new_zeros(len(data), model.dimensions).float()
        )

    def forward(self, examples: Dataset, player: str) -> Tensor:
        rows, truth = (
            torch.as_tensor(each, device=self.model.device)
            for each in (examples.extras["example"], examples.targets)
        )
        pages = self.model.page(_shaken(self.pages[rows]))
        paired = self._from_bags(rows, pages.detach().flatten(1)) if self.weak else rows
        moments = self.model.video(_shaken(self.moments[paired]))
        self.remembered[paired] = moments.detach().flatten(1)

        kin, own = truth[:, None] == truth, self.clips[rows, None] == self.clips[rows]
        losses = []
        for stream, relation in enumerate(self.relations):
            page, video = pages[:, stream], moments[:, stream]
            apart = squared_distances(page, video)
            near = apart.diagonal()[:, None]
            losses += [
                triplet(near, apart, MARGIN, ~kin),
                triplet(near, apart, KIN_MARGIN, kin & ~own),
            ]
            losses.append(self.relation * _relation_loss(relation, page, video, own))
        # The joined vectors must also rank a whole action first.
        joined = SHARPNESS * (pages.flatten(1) @ moments.flatten(1).T).float() / 2
        return torch.stack(losses).sum() + 0.1 * (listwise(joined, kin) + listwise(joined, own))

    def _from_bags(self, rows: Tensor, pages: Tensor) -> Tensor:
        bags = torch.multinomial((self.clips[rows, None] == self.clips).float(), BAG, True)
        order = (self.remembered[bags] * pages[:, None]).sum(dim=2).argsort(dim=1, descending=True)
        kept = max(BAG - int(BAG * self.progress), FEWEST_KEPT)
        return bags.gather(1, order.gather(1, torch.randint_like(order[:, :1], kept)))[:, 0]


def _relation_loss(relation: nn.Module, pages: Tensor, moments: Tensor, own: Tensor) -> Tensor:
    """Among five pairs, it must pick the true one, which comes first."""
    rivals = torch.multinomial(~own + 1e-6, PAIRS - 1, replacement=True)
    offered = torch.cat([moments[:, None], moments[rivals]], dim=1)
    scores = relation(torch.cat([pages[:, None].expand_as(offered), offered], dim=2))[..., 0]
    return cross_entropy(scores.float(), torch.zeros_like(rivals[:, 0]))


def _packed(values: np.ndarray | Tensor) -> Tensor:
    """From -2 to 2, as bytes."""
    return (torch.as_tensor(values) * (LEVELS / 2)).round().char()


def _shaken(packed: Tensor) -> Tensor:
    shifts = BEND * torch.randn(len(packed), 2, KNOTS, KNOTS, device=packed.device)
    return bent(packed * (2 / LEVELS), shifts)
