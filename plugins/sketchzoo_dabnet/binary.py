"""Distribution-aware binarisation, with gradients that pass straight through it."""

import torch
from torch import Tensor, nn
from torch.nn.functional import conv2d, hardtanh

from sketchzoo.nn import Derived


def two_valued(weight: Tensor) -> Tensor:
    """The nearest filters with two values each: the means of the K largest and of the rest."""
    rows = weight.detach().flatten(1)
    ordered, size = rows.sort(descending=True).values, rows.shape[1]
    sums, k = ordered.double().cumsum(dim=1), torch.arange(1, size, device=rows.device)
    top, rest = sums[:, :-1], sums[:, -1:] - sums[:, :-1]
    best = (top.square() / k + rest.square() / (size - k)).argmax(dim=1, keepdim=True)
    high, low = top.gather(1, best) / (best + 1), rest.gather(1, best) / (size - best - 1)
    return high.to(rows).where(rows >= ordered.gather(1, best), low.to(rows)).view_as(weight)


def straight_through(value: Tensor, stand_in: Tensor) -> Tensor:
    """`value`, with the gradient of `stand_in`."""
    return value + (stand_in - stand_in.detach()) if stand_in.requires_grad else value


class BinaryConvolution(nn.Conv2d):
    """Two-valued filters on the signs of the input. `weight` is the real copy that learns."""

    def __init__(self, inputs: int, outputs: int, stride: int) -> None:
        super().__init__(inputs, outputs, 3, stride, padding=1, bias=False)
        self.derived = Derived()

    def filters(self) -> tuple[Tensor]:
        return (straight_through(two_valued(self.weight), self.weight),)

    def forward(self, input: Tensor) -> Tensor:
        signs = straight_through(input.detach().sign(), hardtanh(input))
        [filters] = self.derived(self, self.filters)
        return conv2d(signs, filters, stride=self.stride, padding=1)
