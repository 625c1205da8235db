"""The adapter for timm's networks."""

from typing import Any

import timm
import torch
from numpy.typing import NDArray
from torch import Tensor

from sketchzoo import ModelError, Raster
from sketchzoo.errors import UnknownNameError
from sketchzoo.sketch import RasterInput
from sketchzoo.tasks import Config, Recognizer, Settings
from sketchzoo_timm.depthwise import quicken


class BackboneSettings(Settings, frozen=True):
    backbone: str = "resnet18"
    """A name of timm's. With a tag, as in `resnet18.a1_in1k`, training starts from its weights."""
    auxiliary: bool = False
    """Whether Inception has its second classifier. It counts as parameters, and is not trained."""


class Backbone(Recognizer):
    settings: BackboneSettings
    preprocessing: RasterInput
    batch_size = 64

    def __init__(self, config: Config) -> None:
        super().__init__(config)
        # Checking the name also keeps out those with which timm would fetch a stranger's config.
        if not timm.is_model(self.settings.backbone):
            raise UnknownNameError("backbone", self.settings.backbone, timm.list_models())
        self.network: Any = self._create(pretrained=False)
        quicken(self.network)

    def _create(self, pretrained: bool) -> torch.nn.Module:
        name, size = self.settings.backbone, self.preprocessing.size
        options: dict[str, Any] = {"aux_logits": True} if self.settings.auxiliary else {}
        if timm.get_pretrained_cfg_value(name.partition(".")[0], "fixed_input_size"):
            options["img_size"] = size
        try:
            return timm.create_model(name, pretrained, num_classes=len(self.labels), **options)
        except (AssertionError, OSError, RuntimeError, TypeError) as error:
            raise ModelError(f"timm cannot make {name}: {' '.join(str(error).split())}") from error

    def start_anew(self) -> None:
        if "." in self.settings.backbone:
            self.network.load_state_dict(self._create(pretrained=True).state_dict())

    def tensors(self, view: Raster) -> dict[str, NDArray[Any]]:
        return {"picture": view.pixels}

    def forward(self, picture: Tensor) -> Tensor:
        """[sketches, 1, size, size] with ink as 1, to logits."""
        colour = picture.expand(-1, 3, -1, -1).contiguous(memory_format=torch.channels_last)
        logits = self.network(colour)
        return logits[0] if self.settings.auxiliary else logits
