"""Sketch-a-Net (Yu et al., 2015)."""

from typing import Annotated, Any, Literal

import numpy as np
from msgspec import Meta
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn.functional import pad

from sketchzoo import Raster, StrokeSeq
from sketchzoo.nn import flat, patches, widened
from sketchzoo.sketch import Preprocessing
from sketchzoo.sketch.rendering import render_groups
from sketchzoo.tasks import Config, Dropout, Model, Recognizer, Settings, Width

SIZE, STRIDE, CELLS = 225, 3, 49
FIRST = "net.convolutions.0.weight"


class PenInput(Preprocessing, frozen=True):
    """Strokes centred in the unit square. A picture is traced first."""

    pen: Annotated[float, Meta(gt=0, le=32)] = 4.0
    """The width of the lines, in pixels."""

    def __call__(self, sketches: StrokeSeq | Raster) -> StrokeSeq:
        return sketches.trace().normalize()

    def shown(self, view: StrokeSeq) -> Raster:
        return view.render(SIZE, self.pen)

    def pixels(self, view: StrokeSeq, channels: int) -> NDArray[np.float32]:
        """With six channels: the strokes' thirds A, B and C, then A + B, B + C and all three."""
        if channels == 1:
            return self.shown(view).pixels
        a, b, c = render_groups(view, (1 / 3, 2 / 3, 1), SIZE, self.pen).swapaxes(0, 1)
        early = np.maximum(a, b)
        return np.stack([a, b, c, early, np.maximum(b, c), np.maximum(early, c)], axis=1)


class NetSettings(Settings, frozen=True):
    width: Width = 64
    """The channels of layer 1. Layer 2 has twice as many, and layers 3 to 5 four times."""
    hidden: Width = 512
    channels: Literal[1, 6] = 1
    dropout: Dropout = 0.0


class Net(nn.Module):
    """Layers 1 to 7."""

    def __init__(self, s: NetSettings) -> None:
        super().__init__()
        w = s.width
        self.convolutions = nn.Sequential(
            # 15 × 15 filters at a stride of 3 are 5 × 5 filters on patches, which run faster.
            *(nn.Conv2d(s.channels * STRIDE**2, w, 5), nn.MaxPool2d(3, 2), nn.ReLU()),
            *(nn.Conv2d(w, 2 * w, 5), nn.MaxPool2d(3, 2), nn.ReLU()),
            *(nn.Conv2d(2 * w, 4 * w, 3, padding=1), nn.ReLU(inplace=True)),
            *(nn.Conv2d(4 * w, 4 * w, 3, padding=1), nn.ReLU(inplace=True)),
            *(nn.Conv2d(4 * w, 4 * w, 3, padding=1), nn.MaxPool2d(3, 2), nn.ReLU()),
        )
        self.dense = nn.Sequential(
            *(nn.Linear(CELLS * 4 * w, s.hidden), nn.ReLU(), nn.Dropout(s.dropout)),
            *(nn.Linear(s.hidden, s.hidden), nn.ReLU(), nn.Dropout(s.dropout)),
        )
        # With no norms, the signal would fade under torch's default start.
        for name, parameter in self.named_parameters():
            (nn.init.kaiming_uniform_ if name.endswith("weight") else nn.init.zeros_)(parameter)

    def forward(self, picture: Tensor) -> Tensor:
        return self.dense(flat(self.convolutions(patches(picture, STRIDE))))


class SketchANet(Recognizer):
    settings: NetSettings
    preprocessing: PenInput
    batch_size = 32

    def __init__(self, config: Config) -> None:
        super().__init__(config)
        self.net = Net(self.settings)
        self.head = nn.Linear(self.settings.hidden, len(self.labels))

    def tensors(self, view: StrokeSeq) -> dict[str, NDArray[Any]]:
        return {"picture": self.preprocessing.pixels(view, self.settings.channels)}

    def forward(self, picture: Tensor) -> Tensor:
        """[sketches, channels, 225, 225] with ink as 1, to logits."""
        return self.head(self.net(picture))

    def start_from(self, other: Model) -> None:
        """A narrower Sketch-a-Net is widened, so that training starts from the same function."""
        if not isinstance(other, SketchANet) or other.settings.channels > self.settings.channels:
            super().start_from(other)
            return
        weights, own = other.state_dict(), self.state_dict()
        factor = self.times_wider(self.settings.width, other.settings.width)
        deeper = self.times_wider(self.settings.hidden, other.settings.hidden)
        for name, tensor in weights.items():
            if name != FIRST and tensor.ndim > 1:
                tensor = widened(tensor, own[name].shape[1] // tensor.shape[1], outputs=False)
            if not name.startswith("head."):
                tensor = widened(tensor, deeper if ".dense." in name else factor, inputs=False)
            weights[name] = tensor
        if other.settings.channels < self.settings.channels:  # the sixth is the whole sketch
            weights[FIRST] = pad(weights[FIRST], (0, 0, 0, 0, 5 * STRIDE**2, 0))
        self.adopt(weights)
