"""The Siamese network of Wang et al. (2016), and its loss."""

from typing import Any

import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from sketchzoo import Raster
from sketchzoo.datasets import Dataset
from sketchzoo.nn import Objective, PictureEncoder, contrastive, flat
from sketchzoo.sketch import RasterInput
from sketchzoo.tasks import Blocks, Config, Embedder, Settings, Width

SHRINKAGE = 16
MARGIN = 1.0


class SiameseSettings(Settings, frozen=True):
    channels: tuple[Width, Width, Width] = (32, 48, 96)
    blocks: tuple[Blocks, Blocks, Blocks] = (0, 1, 1)
    depth: Width = 16
    """The channels of the map that is compared."""


class Siamese(Embedder):
    settings: SiameseSettings
    preprocessing: RasterInput
    distance = "l1"

    def __init__(self, config: Config) -> None:
        super().__init__(config)
        s = self.settings
        self.picture = PictureEncoder(s.channels, s.blocks)
        self.describe = nn.Conv2d(s.channels[-1], s.depth, 3, padding=1)

    @property
    def dimensions(self) -> int:
        return self.settings.depth * (-(-self.preprocessing.size // SHRINKAGE)) ** 2

    def tensors(self, view: Raster) -> dict[str, NDArray[Any]]:
        return {"picture": view.pixels}

    def forward(self, picture: Tensor) -> Tensor:
        """[sketches, 1, size, size] with ink as 1, to the map's cells, one after another."""
        return flat(self.describe(self.picture(picture)))


class Pairs(Objective):
    """The contrastive loss on the mean absolute difference.

    Each sketch meets all of its class in the batch, and the `rivals` nearest of the others.
    """

    def __init__(self, model: Siamese, rivals: Width = 16) -> None:
        super().__init__(model)
        self.rivals = rivals

    def forward(self, examples: Dataset, player: str) -> Tensor:
        model = self.model
        maps = model(**model.inputs(model.view(examples.sketches))).float()
        truth = torch.as_tensor(examples.targets, device=model.device)
        same = truth[:, None] == truth
        with torch.no_grad():
            apart = torch.cdist(maps, maps).masked_fill(same, torch.inf)
            nearest = apart.topk(min(self.rivals, len(maps)), largest=False).indices
            a, b = same.scatter(1, nearest, True).fill_diagonal_(False).nonzero().T
        distance = (maps.index_select(0, a) - maps.index_select(0, b)).abs().mean(dim=1)
        return contrastive(distance, same[a, b], MARGIN)
