"""Finding the very object, by a map of the features in which sketches and photos agree."""

from typing import ClassVar

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import normalize

from sketchzoo.datasets import Dataset
from sketchzoo.nn import evening, listwise
from sketchzoo.tasks import Config, FrozenMatcher, FrozenSettings, Pairing, Width

DAMPING = 0.5
USUAL = 0.016
"""The variance of unit vectors along a direction, above which that direction is shrunk."""
SHARPNESS = 20.0


class FineSettings(FrozenSettings, frozen=True):
    depth: Width = 96
    """The values for each cell of the grid."""
    styles: Width = 64
    """The directions of the whole map that are shrunk, since many objects share them."""


class DuetSbirFine(FrozenMatcher):
    settings: FineSettings
    agreeing: Tensor
    styles: Tensor
    expected_failures: ClassVar = {"tiny_model_learns": "it shrinks what a whole class shares"}

    def __init__(self, config: Config) -> None:
        super().__init__(config)
        s, width = self.settings, self.token_width
        self.register_buffer("agreeing", torch.randn(s.depth, width).repeat(2, 1))
        self.register_buffer("styles", torch.zeros(s.styles, self.dimensions))
        self.emphasis = nn.Parameter(torch.zeros(s.grid**2, 1))

    @property
    def dimensions(self) -> int:
        return self.settings.grid**2 * self.settings.depth

    def cells(self, tokens: Tensor, photo: bool) -> Tensor:
        return (tokens - self.means[int(photo)])[:, 1:]

    def mapped(self, tokens: Tensor, photo: bool) -> Tensor:
        agreed = self.cells(tokens, photo) @ self.agreeing.chunk(2)[photo].T
        return normalize((agreed * self.emphasis.exp()).flatten(1))

    def forward(self, tokens: Tensor, photo: bool = False) -> Tensor:
        with torch.autocast(tokens.device.type, enabled=False):
            mapped = self.mapped(tokens, photo)
            return mapped - mapped @ self.styles.T @ self.styles


class Correlations(Pairing):
    """Canonical correlations (Hotelling, 1936) in closed form, with each cell of each pair as a
    sample. The steps of training only weigh the cells."""

    model: DuetSbirFine

    @torch.no_grad()
    def begin(self, data: Dataset) -> None:
        super().begin(data)
        model, batch = self.model, self.pairs(data[np.arange(len(data))])
        sides = self.sketches["tokens"][batch.rows], self.photos["tokens"][batch.own]
        a, b = (model.cells(tokens, bool(n)).flatten(0, 1) for n, tokens in enumerate(sides))
        even_a, even_b = evening(a, DAMPING), evening(b, DAMPING)
        left, strengths, right = torch.linalg.svd(even_a @ (a.T @ b) @ even_b)
        weights = (strengths / strengths[0].clamp(min=1e-12)).sqrt()[:, None]
        found = weights * left.T @ even_a, weights * right @ even_b
        for own, rows in zip(model.agreeing.chunk(2), found, strict=True):
            own.zero_()[: len(rows)] = rows[: len(own)]

        mapped = torch.cat([model.mapped(tokens, bool(n)) for n, tokens in enumerate(sides)])
        _, lengths, directions = torch.linalg.svd(mapped, full_matrices=False)
        kept = (1 + lengths.square() / len(mapped) / USUAL).rsqrt()
        styles = ((1 - kept).sqrt()[:, None] * directions)[: len(model.styles)]
        model.styles.zero_()[: len(styles)] = styles

    def forward(self, examples: Dataset, player: str) -> Tensor:
        batch = self.pairs(examples)
        alike = self.vectors(batch.rows) @ self.vectors(batch.own, photo=True).T
        return listwise(SHARPNESS * alike, ~self.rivals(batch))
