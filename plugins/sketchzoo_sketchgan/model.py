"""The discriminator of Creswell and Bharath (2016)."""

from typing import Any

from numpy.typing import NDArray
from torch import Tensor, nn

from sketchzoo import Raster
from sketchzoo.nn import Whitening, flat
from sketchzoo.sketch import RasterInput
from sketchzoo.tasks import Config, Embedder, Settings, Width

CELLS = 4


class GanSettings(Settings, frozen=True):
    width: Width = 24
    dimensions: Width = 128


class Discriminator(Embedder):
    settings: GanSettings
    preprocessing: RasterInput

    def __init__(self, config: Config) -> None:
        super().__init__(config)
        w = self.settings.width
        self.layers = nn.Sequential(
            *(nn.Conv2d(1, w, 9, 2, 4), nn.LeakyReLU(0.2, inplace=True)),
            *(nn.Conv2d(w, 2 * w, 4, 2, 1), nn.LeakyReLU(0.2, inplace=True)),
            *(nn.Conv2d(2 * w, 4 * w, 4, 2, 1), nn.LeakyReLU(0.2, inplace=True)),
            nn.AdaptiveAvgPool2d(CELLS),
        )
        self.verdict = nn.Linear(4 * w * CELLS**2, 1)
        self.whiten = Whitening(self.verdict.in_features, self.dimensions)

    @property
    def dimensions(self) -> int:
        return self.settings.dimensions

    def tensors(self, view: Raster) -> dict[str, NDArray[Any]]:
        return {"picture": view.pixels}

    def features(self, picture: Tensor) -> Tensor:
        return flat(self.layers(picture))

    def forward(self, picture: Tensor) -> Tensor:
        """[sketches, 1, size, size] with ink as 1, to vectors."""
        return self.whiten(self.features(picture))
