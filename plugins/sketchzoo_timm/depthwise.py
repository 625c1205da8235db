"""Depthwise convolutions that train at a fair speed on a CPU."""

import torch
from torch import Tensor, nn


class Depthwise(nn.Conv2d):
    """With a stride or a tiny map, the gradient is many times slower in bfloat16 than float32."""

    def forward(self, input: Tensor) -> Tensor:
        awkward = self.stride != (1, 1) or input.shape[-1] < self.kernel_size[-1]
        if not (awkward and self.training and input.is_cpu):
            return super().forward(input)
        with torch.autocast("cpu", enabled=False):
            return super().forward(input.to(self.weight)).to(input)


def quicken(network: nn.Module) -> None:
    for module in network.modules():
        if type(module) is nn.Conv2d and module.groups > 1:
            module.__class__ = Depthwise
