"""The generator, and its game with the discriminator."""

from collections.abc import Iterable, Mapping

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import interpolate, softplus

from sketchzoo.datasets import Dataset
from sketchzoo.nn import Objective
from sketchzoo_sketchgan.model import Discriminator

NOISE, SAMPLE = 64, 8192


def _doubling(inputs: int, outputs: int) -> nn.Sequential:
    grow = nn.ConvTranspose2d(inputs, outputs, 4, 2, 1, bias=False)
    return nn.Sequential(grow, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class Game(Objective):
    def __init__(self, model: Discriminator) -> None:
        super().__init__(model)
        w = model.settings.width
        self.generator = nn.Sequential(
            *(nn.Linear(NOISE, 4 * w * 16), nn.Unflatten(1, (4 * w, 4, 4)), nn.ReLU()),
            *(_doubling(4 * w, 2 * w), _doubling(2 * w, w)),
            *(nn.Conv2d(w, 4, 5, padding=2), nn.PixelShuffle(2), nn.Sigmoid()),
        )

    def players(self) -> Mapping[str, Iterable[nn.Parameter]]:
        return {"generator": self.generator.parameters(), "model": self.model.parameters()}

    def forward(self, examples: Dataset, player: str) -> Tensor:
        model = self.model
        if player == "generator":
            made = self.generator(torch.randn(len(examples), NOISE, device=model.device))
            made = interpolate(made, model.preprocessing.size)
            self.made = made.detach()
            return softplus(-model.verdict(model.features(made)).float()).mean()
        real = model.inputs(model.view(examples.sketches))["picture"]
        real, made = model.verdict(model.features(torch.cat([real, self.made]))).float().chunk(2)
        return softplus(-real).mean() + softplus(made).mean()

    def end(self, data: Dataset) -> None:
        sample = data[np.random.default_rng(0).permutation(len(data))[:SAMPLE]]
        found = self.model.outputs(sample.stream(), self.model.features)
        self.model.whiten.fit(torch.cat([rows for _, rows in found]))
