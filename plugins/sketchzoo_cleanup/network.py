"""The encoder-decoder, on a picture of any size."""

from collections.abc import Sequence
from itertools import pairwise

from torch import Tensor, nn

from sketchzoo.nn import convolution, patches

STRIDE = 8
BARE = -3.0
"""The logit that pixels start with. Most are paper."""


def _layers(inputs: int, width: int, count: int, stride: int = 1) -> nn.Sequential:
    layers = [
        convolution(inputs, width, stride),
        *(convolution(width, width) for _ in range(count)),
    ]
    return nn.Sequential(*(nn.Sequential(layer, nn.ReLU(inplace=True)) for layer in layers))


class Hourglass(nn.Module):
    """Down to a half, a quarter and an eighth of the size, and up again."""

    def __init__(self, channels: Sequence[int], depths: Sequence[int]) -> None:
        super().__init__()
        # The first layer has a stride of 2 by reading squares of four pixels as channels.
        self.down = nn.ModuleList(
            _layers(inputs, width, depth, 2 if scale else 1)
            for scale, (inputs, width, depth) in enumerate(
                zip((4, *channels), channels, depths, strict=False)
            )
        )
        steps = [*pairwise(channels[::-1])]
        self.enlarge = nn.ModuleList(nn.ConvTranspose2d(a, b, 2, 2) for a, b in steps)
        self.up = nn.ModuleList(_layers(width, width, 1) for _, width in steps)
        self.out = nn.Conv2d(channels[0], 4, 3, padding=1)
        nn.init.constant_(self.out.get_parameter("bias"), BARE)
        half, quarter, eighth = depths
        self.reach = 2 * (half + 6) + 4 * (quarter + 4) + 8 * eighth + STRIDE
        """No pixel depends on one that is farther away than this."""

    def forward(self, picture: Tensor) -> Tensor:
        """[pictures, 1, height, width], both multiples of `STRIDE`, to logits of ink."""
        x, scales = patches(picture, 2), []
        for layers in self.down:
            scales.append(x := layers(x))
        for enlarge, layers, same in zip(self.enlarge, self.up, scales[-2::-1], strict=True):
            x = layers(enlarge(x) + same)
        return nn.functional.pixel_shuffle(self.out(x), 2)
