"""An encoder-decoder with skips, from a picture to a picture of its size."""

from collections.abc import Sequence
from itertools import pairwise

import torch
from torch import Tensor, nn
from torch.nn.functional import interpolate

from sketchzoo.nn.picture import Residual, convolution


class UNet(nn.Module):
    """Each width after the first is at half the size. The deepest map also hears of its own mean,
    so that every pixel depends on the whole picture."""

    def __init__(self, inputs: int, outputs: int, widths: Sequence[int], blocks: int) -> None:
        super().__init__()
        steps = [*pairwise(widths)]
        self.down = nn.ModuleList(
            [convolution(inputs, widths[0]), *(convolution(a, b, stride=2) for a, b in steps)]
        )
        self.middle = nn.ModuleList(Residual(widths[-1]) for _ in range(blocks))
        self.whole = nn.ModuleList(nn.Linear(widths[-1], widths[-1]) for _ in range(blocks))
        self.narrow = nn.ModuleList(nn.Conv2d(b, a, 1) for a, b in steps[::-1])
        self.up = nn.ModuleList(convolution(a, a) for a, _ in steps[::-1])
        self.out = nn.Conv2d(widths[0], outputs, 1)

    def forward(self, x: Tensor, code: Tensor | None = None) -> Tensor:
        """[pictures, inputs, height, width]. `code`, [pictures, last width], steers the result."""
        x, skips = x.contiguous(memory_format=torch.channels_last), []
        for layer in self.down:
            skips.append(x := layer(x).relu_())
        for block, whole in zip(self.middle, self.whole, strict=True):
            heard = whole(x.mean((2, 3))) + (0 if code is None else code)
            x = block(x + heard[..., None, None].to(x))
        for narrow, layer, skip in zip(self.narrow, self.up, skips[-2::-1], strict=True):
            x = layer(interpolate(narrow(x), skip.shape[2:], mode="bilinear") + skip).relu_()
        return self.out(x)
