"""What the three networks share: pictures of a sketch's first strokes, and their features."""

from typing import Annotated, Any

import numpy as np
from msgspec import Meta
from numpy.typing import NDArray
from torch import Tensor

from sketchzoo import StrokeSeq
from sketchzoo.sketch.rendering import render_groups
from sketchzoo.tasks import PictureRecognizer, PictureSettings, Width

Share = Annotated[float, Meta(ge=0.001, le=1)]


class GrowingSettings(PictureSettings, frozen=True):
    width: Width = 256
    """The size of the recurrent state."""
    shares: Annotated[tuple[Share, ...], Meta(min_length=1, max_length=256)] = (
        0.2,
        0.4,
        0.6,
        0.8,
        1,
    )
    """The share of the strokes in each picture, rounded up."""

    def __post_init__(self) -> None:
        if [*self.shares] != sorted(self.shares) or self.shares[-1] != 1:
            raise ValueError("shares must rise to 1")


class Growing(PictureRecognizer):
    settings: GrowingSettings
    batch_size = 32

    def tensors(self, view: StrokeSeq) -> dict[str, NDArray[Any]]:
        size, pen = self.preprocessing.size, self.preprocessing.pen
        pictures = render_groups(view, self.settings.shares, size, pen)
        for step in range(1, pictures.shape[1]):
            np.maximum(pictures[:, step], pictures[:, step - 1], out=pictures[:, step])
        return {"pictures": pictures}

    def watch(self, pictures: Tensor) -> Tensor:
        """[sketches, steps, size, size] with ink as 1, to [sketches, steps, summary]."""
        return self.look(pictures.flatten(0, 1)[:, None]).unflatten(0, (-1, pictures.shape[1]))
