"""FBin DAB-Net (Prabhu et al., 2018). Its first and last layers stay real."""

from typing import Any

import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn.functional import avg_pool2d

from sketchzoo import StrokeSeq
from sketchzoo.nn import flat, patches
from sketchzoo.sketch import DrawnInput
from sketchzoo.tasks import Config, Depth, Recognizer, Settings, Width
from sketchzoo_dabnet.binary import BinaryConvolution, two_valued

PATCH = 4


class DABSettings(Settings, frozen=True):
    width: Width = 64
    """The channels of the first of three stages. Each has twice those of the one before."""
    layers: Depth = 2
    """The binary layers in each stage."""


class Layer(nn.Module):
    """With a stride of 2, it doubles the channels."""

    def __init__(self, inputs: int, stride: int) -> None:
        super().__init__()
        self.stride = stride
        self.before, self.after = nn.BatchNorm2d(inputs), nn.BatchNorm2d(inputs * stride)
        self.convolution = BinaryConvolution(inputs, inputs * stride, stride)

    def forward(self, x: Tensor) -> Tensor:
        shortcut = x if self.stride == 1 else torch.cat([avg_pool2d(x, 2)] * 2, dim=1)
        return shortcut + self.after(self.convolution(self.before(x))).relu_()


class DABNet(Recognizer):
    settings: DABSettings
    preprocessing: DrawnInput
    batch_size = 128

    def __init__(self, config: Config) -> None:
        super().__init__(config)
        w, more = self.settings.width, self.settings.layers - 1
        self.first = nn.Sequential(nn.Conv2d(PATCH**2, w, 3, padding=1), nn.BatchNorm2d(w))
        self.layers = nn.Sequential()
        for inputs, stride in ((w, 1), (w, 2), (2 * w, 2)):
            self.layers.append(Layer(inputs, stride))
            self.layers.extend(Layer(inputs * stride, 1) for _ in range(more))
        self.pool = nn.Sequential(nn.AdaptiveAvgPool2d(2), nn.BatchNorm2d(4 * w))
        self.head = nn.Linear(16 * w, len(self.labels))

    def tensors(self, view: StrokeSeq) -> dict[str, NDArray[Any]]:
        return {"picture": view.render(self.preprocessing.size, self.preprocessing.pen).pixels}

    def forward(self, picture: Tensor) -> Tensor:
        """[sketches, 1, size, size] with ink as 1, to logits."""
        return self.head(flat(self.pool(self.layers(self.first(patches(picture, PATCH))))))

    def compact_weights(self) -> dict[str, Tensor]:
        """The filters as the network applies them, which are stored as bits."""
        return {
            name: two_valued(tensor) if name.endswith("convolution.weight") else tensor
            for name, tensor in self.state_dict().items()
        }
