"""Semantically tied paired cycle consistency (Dutta and Akata, 2019)."""

from collections.abc import Iterable, Mapping
from itertools import chain

import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy, l1_loss, mse_loss

from sketchzoo.datasets import Dataset
from sketchzoo.nn import WORDS, Adapter, Towers, dense, word_vectors
from sketchzoo.tasks import Config, FrozenMatcher, FrozenSettings, Pairing, Width

REGRESSION = 0.1


class CycleSettings(FrozenSettings, frozen=True):
    hidden: Width = 128
    dimensions: Width = 384
    words: str | None = WORDS
    """The Hub repository whose word vectors are the side information."""


class SemPcyc(FrozenMatcher):
    """The generators into the semantic space. Those that lead back only serve training."""

    settings: CycleSettings

    def __init__(self, config: Config) -> None:
        super().__init__(config)
        s, width = self.settings, self.token_width
        shared = nn.Linear(width, s.dimensions, bias=False)
        nn.init.orthogonal_(shared.weight)
        self.towers = Towers(Adapter(width, s.hidden, 0.5), shared, "semi-heterogeneous")

    @property
    def dimensions(self) -> int:
        return self.settings.dimensions

    def forward(self, tokens: Tensor, photo: bool = False) -> Tensor:
        return self.towers(self.gist(tokens, photo), photo)


def _network(inputs: int, outputs: int) -> nn.Sequential:
    hidden = (inputs + outputs) // 2
    return nn.Sequential(dense(inputs, hidden), nn.Linear(hidden, outputs))


class Cycles(Pairing):
    """Least-squares adversarial losses in the three spaces, cycles, classes and regression."""

    model: SemPcyc
    words: Tensor
    judged: list[tuple[nn.Module, Tensor, Tensor]]

    def __init__(self, model: SemPcyc) -> None:
        super().__init__(model)
        words = word_vectors(model.labels, model.settings.words)
        self.register_buffer("words", words * words.shape[1] ** 0.5)
        seen, meant = model.token_width, model.dimensions
        self.squeeze, self.restore = (
            nn.Linear(words.shape[1], meant),
            nn.Linear(meant, words.shape[1]),
        )
        self.back = nn.ModuleList(_network(meant, seen) for _ in range(2))
        self.classify = nn.Linear(meant, len(model.labels))
        self.critics = nn.ModuleList(_network(width, 1) for width in (seen, seen, meant))

    def players(self) -> Mapping[str, Iterable[nn.Parameter]]:
        makers = self.model, self.squeeze, self.restore, self.back, self.classify
        return {
            "model": chain(*(each.parameters() for each in makers)),
            "critics": self.critics.parameters(),
        }

    def forward(self, examples: Dataset, player: str) -> Tensor:
        if player == "critics":
            return sum(  # type: ignore[return-value]
                (critic(real) - 1).square().mean() + critic(made).square().mean()
                for critic, real, made in self.judged
            )
        batch, model = self.pairs(examples), self.model
        words = self.words[batch.truth]
        meaning = self.squeeze(words)
        losses, judged = [mse_loss(self.restore(meaning).float(), words)], []
        for photo, rows in ((False, batch.rows), (True, batch.kin)):
            back = self.back[photo]
            seen = model.gist(self.inputs(rows, photo)["tokens"], photo)
            found, imagined = model.towers(seen, photo), back(meaning)
            losses += [
                l1_loss(back(found), seen) + l1_loss(model.towers(imagined, photo), meaning),
                cross_entropy(self.classify(found), batch.truth),
                REGRESSION * (mse_loss(found, meaning) + mse_loss(imagined.float(), seen.float())),
            ]
            judged += [(self.critics[photo], seen, imagined), (self.critics[2], meaning, found)]
        losses += [(critic(made) - 1).square().mean() for critic, _, made in judged]
        self.judged = [(critic, real.detach(), made.detach()) for critic, real, made in judged]
        return torch.stack([loss.float() for loss in losses]).sum()
