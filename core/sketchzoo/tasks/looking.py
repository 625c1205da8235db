"""The base of the recognisers that draw a sketch and look at it with the zoo's picture encoder."""

from typing import Annotated, Any

from msgspec import Meta
from numpy.typing import NDArray
from torch import Tensor

from sketchzoo.hub.config import Config, Settings, Width
from sketchzoo.nn import PictureEncoder, dense, flat
from sketchzoo.sketch import DrawnInput, StrokeSeq
from sketchzoo.tasks.recognition import Recognizer

Blocks = Annotated[int, Meta(ge=0, le=64)]
SHRINKAGE = 16


class PictureSettings(Settings, frozen=True):
    channels: tuple[Width, Width, Width] = (48, 96, 192)
    blocks: tuple[Blocks, Blocks, Blocks] = (1, 1, 1)
    """The width of each stage of the picture encoder, and its number of residual blocks."""
    summary: Width = 384
    """The size of its result."""


class PictureRecognizer(Recognizer):
    """All its subclasses name the encoder alike, so each can start from another's."""

    settings: PictureSettings
    preprocessing: DrawnInput
    batch_size = 128

    def __init__(self, config: Config) -> None:
        super().__init__(config)
        s, self.cells = self.settings, (self.preprocessing.size // SHRINKAGE) ** 2
        self.picture = PictureEncoder(s.channels, s.blocks, self.picture_channels())
        self.summary = dense(self.cells * s.channels[-1], s.summary)

    def picture_channels(self) -> int:
        return 1

    def tensors(self, view: StrokeSeq) -> dict[str, NDArray[Any]]:
        return {"picture": view.render(self.preprocessing.size, self.preprocessing.pen).pixels}

    def look(self, picture: Tensor) -> Tensor:
        """[sketches, channels, size, size] with ink as 1, to [sketches, summary]."""
        return self.summary(flat(self.picture(picture)))
