"""A small residual network for drawings, its mirror image, and the layer that sums up a map."""

from collections.abc import Sequence
from itertools import pairwise

from einops import rearrange
from torch import Tensor, nn

STEM = 4


def convolution(inputs: int, outputs: int, stride: int = 1) -> nn.Sequential:
    return nn.Sequential(
        nn.Conv2d(inputs, outputs, 3, stride, padding=1, bias=False), nn.BatchNorm2d(outputs)
    )


class Residual(nn.Module):
    def __init__(self, channels: int) -> None:
        super().__init__()
        self.first, self.second = convolution(channels, channels), convolution(channels, channels)

    def forward(self, x: Tensor) -> Tensor:
        return (x + self.second(self.first(x).relu_())).relu_()


class PictureEncoder(nn.Module):
    """A plain residual network. The first stage works at a quarter of the picture's size."""

    def __init__(self, channels: Sequence[int], blocks: Sequence[int], inputs: int = 1) -> None:
        super().__init__()
        # The stem is an 8 × 8 convolution of stride 4, which is faster as a 2 × 2 one on patches.
        stem = nn.Sequential(
            nn.Conv2d(inputs * STEM**2, channels[0], 2, bias=False), nn.BatchNorm2d(channels[0])
        )
        entries = [stem, *(convolution(a, b, stride=2) for a, b in pairwise(channels))]
        self.stages = nn.Sequential()
        for entry, width, count in zip(entries, channels, blocks, strict=True):
            residuals = [Residual(width) for _ in range(count)]
            self.stages.append(nn.Sequential(entry, nn.ReLU(inplace=True), *residuals))

    def forward(self, picture: Tensor) -> Tensor:
        """[sketches, inputs, size, size] with ink as 1, to a feature map a sixteenth as wide."""
        return self.stages(self.cells(picture))

    def cells(self, picture: Tensor) -> Tensor:
        """What the first stage takes."""
        return patches(nn.functional.pad(picture, (STEM // 2,) * 4), STEM)


class PictureDecoder(nn.Sequential):
    """From a code to a picture. Each width has a map twice as large as the one before, and the
    last is half the picture's size."""

    def __init__(self, code: int, widths: Sequence[int], size: int, outputs: int) -> None:
        side = size >> len(widths)
        super().__init__(
            nn.Linear(code, widths[0] * side**2),
            nn.Unflatten(1, (widths[0], side, side)),
            nn.ReLU(),
        )
        for a, b in pairwise(widths):
            self.extend([nn.Upsample(scale_factor=2), convolution(a, b), nn.ReLU(inplace=True)])
        self.extend([nn.Conv2d(widths[-1], 4 * outputs, 3, padding=1), nn.PixelShuffle(2)])


def patches(picture: Tensor, side: int) -> Tensor:
    """Each square of pixels as the channels of one cell, with the channels last in memory."""
    return rearrange(picture, "b c (h y) (w x) -> b h w (c y x)", y=side, x=side).permute(
        0, 3, 1, 2
    )


def flat(features: Tensor) -> Tensor:
    """A feature map as one row a sketch, cell after cell."""
    return rearrange(features, "b c h w -> b (h w c)")


def dense(inputs: int, outputs: int) -> nn.Sequential:
    return nn.Sequential(
        nn.Linear(inputs, outputs, bias=False), nn.LayerNorm(outputs), nn.ReLU(inplace=True)
    )
