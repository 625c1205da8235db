"""Learning to rank the true photo high while the sketch is still being drawn."""

import torch
from torch import Tensor, nn
from torch.distributions import Normal

from sketchzoo import StrokeSeq
from sketchzoo.datasets import Dataset
from sketchzoo.hub.recipe import Augment
from sketchzoo.tasks import Pairing, Views
from sketchzoo_triplet.early import STEPS, OnTheFly

FIRST_SPREAD = -3.0


class EarlyRanks(Pairing):
    """REINFORCE with a Gaussian policy. The views go through the tenths of the ink in turn."""

    model: OnTheFly

    def __init__(
        self,
        model: OnTheFly,
        views: Views = STEPS,
        augmentations: tuple[Augment, ...] = (),
        tries: Views = 16,
    ) -> None:
        super().__init__(model, views, augmentations)
        self.tries = tries
        self.log_spread = nn.Parameter(torch.full([model.settings.actions], FIRST_SPREAD))

    def changed(self, strokes: StrokeSeq, view: int) -> StrokeSeq:
        return super().changed(strokes, view).unfinished(1 - view % STEPS / STEPS)

    @torch.no_grad()
    def prepare(self, data: Dataset) -> None:
        super().prepare(data)
        self.queries, self.targets = (
            torch.cat([self.model.start(ink, photo) for ink in table.pop("ink").split(64)])
            for table, photo in ((self.sketches, False), (self.photos, True))
        )

    def begin(self, data: Dataset) -> None:
        if not (own := self.model.directions).any():
            main = torch.linalg.svd(self.targets - self.targets.mean(0), full_matrices=False).Vh
            own[: len(main)] = main[: len(own)]

    def forward(self, examples: Dataset, player: str) -> Tensor:
        batch, model = self.pairs(examples), self.model
        queries = self.queries[batch.rows]
        policy = Normal(model.policy(queries).float(), self.log_spread.exp())
        moves = policy.sample((self.tries,))
        with torch.no_grad(), torch.autocast(model.device.type, enabled=False):
            scores = queries @ self.targets.T + moves @ (model.directions @ self.targets.T)
            own = scores[:, torch.arange(len(queries)), batch.own, None]
            rivals = (batch.truth[:, None] == self.photo_class) == self.gallery.fine
            reward = -((scores > own) & rivals).sum(dim=2).log1p()
        return -((reward - reward.mean(dim=0)) * policy.log_prob(moves).sum(dim=2)).mean()
