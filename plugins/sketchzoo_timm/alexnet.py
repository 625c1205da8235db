"""AlexNet (Krizhevsky, 2014), which timm lacks."""

from typing import Any

from numpy.typing import NDArray
from torch import Tensor, nn

from sketchzoo import ModelError, Raster
from sketchzoo.sketch import RasterInput
from sketchzoo.tasks import Config, Dropout, Recognizer, Settings, Width

SIZE, CELLS = 224, 36


class AlexNetSettings(Settings, frozen=True):
    width: Width = 64
    """The channels of the first layer. All others grow with it."""
    dropout: Dropout = 0.5


class AlexNet(Recognizer):
    settings: AlexNetSettings
    preprocessing: RasterInput
    batch_size = 64

    def __init__(self, config: Config) -> None:
        super().__init__(config)
        if self.preprocessing.size != SIZE:
            raise ModelError(f"bad preprocessing: AlexNet takes pictures of {SIZE} pixels")
        w, dropout = self.settings.width, self.settings.dropout
        self.layers = nn.Sequential(
            *(nn.Conv2d(3, w, 11, 4, padding=2), nn.MaxPool2d(3, 2), nn.ReLU()),
            *(nn.Conv2d(w, 3 * w, 5, padding=2), nn.MaxPool2d(3, 2), nn.ReLU()),
            *(nn.Conv2d(3 * w, 6 * w, 3, padding=1), nn.ReLU()),
            *(nn.Conv2d(6 * w, 4 * w, 3, padding=1), nn.ReLU()),
            *(nn.Conv2d(4 * w, 4 * w, 3, padding=1), nn.MaxPool2d(3, 2), nn.ReLU(), nn.Flatten()),
            *(nn.Dropout(dropout), nn.Linear(CELLS * 4 * w, 64 * w), nn.ReLU()),
            *(nn.Dropout(dropout), nn.Linear(64 * w, 64 * w), nn.ReLU()),
            nn.Linear(64 * w, len(self.labels)),
        )

    def tensors(self, view: Raster) -> dict[str, NDArray[Any]]:
        return {"picture": view.pixels}

    def forward(self, picture: Tensor) -> Tensor:
        """[sketches, 1, 224, 224] with ink as 1, to logits."""
        return self.layers(picture.expand(-1, 3, -1, -1))
