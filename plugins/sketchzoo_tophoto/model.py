"""What these models share: any sketch in, and a photo in colour out."""

from collections.abc import Callable
from typing import Any

import numpy as np
import torch
from torch import Tensor

from sketchzoo import Raster, StrokeSeq
from sketchzoo.datasets import Dataset
from sketchzoo.sketch.likeness import MatchInput, outlined
from sketchzoo.tasks import Album, Arrays, Observations, Settings, Translator
from sketchzoo_tophoto import judging


class PhotoSettings(Settings, frozen=True):
    judge: str | None = "vit_small_patch14_dinov2.lvd142m"
    """The vision Transformer of timm's by which `eval` compares photos."""


class PhotoMaker(Translator):
    """`forward` gives [sketches, 3, size, size] with white as 0, as a `Raster` has it."""

    settings: PhotoSettings
    preprocessing: MatchInput
    batch_size = 32
    validated_on = 100

    def tensors(self, view: StrokeSeq) -> Arrays:
        lines = view.render(self.preprocessing.size, self.preprocessing.pen).pixels[:, 0]
        return {"sketch": outlined(lines)}

    def translate(self, source: Any) -> Raster:
        """A photo for each sketch."""
        return self.made(source, self)

    def made(self, source: Any, network: Callable[..., Tensor]) -> Raster:
        return Raster(torch.cat([rows for _, rows in self.outputs(source, network)]).numpy())

    def observe(self, examples: Dataset) -> Observations:
        album = Album.of(examples, self.preprocessing)
        made = self.translate(album.sketches).pixels
        return judging.observed(self, made, album.inks().numpy(), examples.targets)

    def score(self, observations: Observations) -> dict[str, float]:
        return judging.scored(observations)


def object_of(photos: Tensor) -> Tensor:
    """[photos, 1, size, size]: 1 where a photo differs from its corner."""
    return ((photos - photos[..., :1, :1]).abs().amax(dim=1, keepdim=True) / 0.08).clamp(max=1)


def colour_of(photos: Tensor) -> Tensor:
    """[photos, 3]: the mean of each object."""
    mask = object_of(photos)
    return (photos * mask).sum((2, 3)) / mask.sum((2, 3)).clamp(min=1)


def as_ink(colour: np.ndarray) -> Tensor:
    return 1 - torch.as_tensor(colour, dtype=torch.float32) / 255
