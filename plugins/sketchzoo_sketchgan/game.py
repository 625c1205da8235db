"""The generator, and its game with the discriminator."""

from collections.abc import Iterable, Mapping

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import interpolate, normalize

from sketchzoo.datasets import Dataset
from sketchzoo.nn import Objective, bent, fooling, listwise, telling
from sketchzoo.tasks import Weight
from sketchzoo_sketchgan.model import Discriminator

NOISE, SAMPLE = 64, 8192
KNOTS, SHARPNESS = 4, 5.0


def _doubling(inputs: int, outputs: int) -> nn.Sequential:
    grow = nn.ConvTranspose2d(inputs, outputs, 4, 2, 1, bias=False)
    return nn.Sequential(grow, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class Game(Objective):
    """The discriminator sees pictures bent by `bend`, and `views` weighs how well it pairs two
    bendings of one sketch. Without that it learns only to tell sharp lines from soft ones."""

    def __init__(self, model: Discriminator, bend: Weight = 0.14, views: Weight = 4.0) -> None:
        super().__init__(model)
        self.bend, self.views = bend, views
        self.project = nn.Linear(model.verdict.in_features, model.dimensions)
        w = model.settings.width
        self.generator = nn.Sequential(
            *(nn.Linear(NOISE, 4 * w * 16), nn.Unflatten(1, (4 * w, 4, 4)), nn.ReLU()),
            *(_doubling(4 * w, 2 * w), _doubling(2 * w, w)),
            *(nn.Conv2d(w, 4, 5, padding=2), nn.PixelShuffle(2), nn.Sigmoid()),
        )

    def players(self) -> Mapping[str, Iterable[nn.Parameter]]:
        judging = [*self.model.parameters(), *self.project.parameters()]
        return {"generator": self.generator.parameters(), "model": judging}

    def forward(self, examples: Dataset, player: str) -> Tensor:
        model = self.model
        if player == "generator":
            made = self.generator(torch.randn(len(examples) // 4 + 2, NOISE, device=model.device))
            made = interpolate(made, model.preprocessing.size)
            self.made = made.detach()
            return fooling(model.verdict(self.seen(made)))
        real = model.inputs(model.view(examples.sketches))["picture"]
        seen, counts = (
            self.seen(torch.cat([real, real, self.made])),
            [2 * len(real), len(self.made)],
        )
        real, made = model.verdict(seen).float().split(counts)
        first, second = normalize(self.project(seen[: len(real)]).float()).chunk(2)
        same = torch.eye(len(first), dtype=torch.bool, device=model.device)
        paired = listwise(SHARPNESS * (first @ second.T).float(), same)
        return telling(real, made) + self.views * paired

    def seen(self, pictures: Tensor) -> Tensor:
        shifts = torch.randn(len(pictures), 2, KNOTS, KNOTS, device=pictures.device)
        return self.model.features(bent(pictures, self.bend * shifts))

    def end(self, data: Dataset) -> None:
        sample = data[np.random.default_rng(0).permutation(len(data))[:SAMPLE]]
        found = self.model.outputs(sample.stream(), self.model.features)
        self.model.whiten.fit(torch.cat([rows for _, rows in found]))
