"""Tensors that are computed from a module's parameters, such as products of its matrices."""

from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor, nn


class Derived:
    """Keeps such tensors between predictions, in the autocast type, until a parameter changes.

    While gradients are on, they are computed afresh for each call.
    """

    def __init__(self) -> None:
        self._kept: tuple[Any, tuple[Tensor, ...]] = (None, ())

    def __call__(
        self, module: nn.Module, compute: Callable[[], tuple[Tensor, ...]]
    ) -> tuple[Tensor, ...]:
        if torch.is_grad_enabled() or torch.compiler.is_compiling() or torch.jit.is_tracing():
            return compute()
        parameters = list(module.parameters())
        device = parameters[0].device.type
        casting = torch.is_autocast_enabled(device)
        dtype = torch.get_autocast_dtype(device) if casting else parameters[0].dtype
        # An edit through `.data` leaves the version as it was, so the last values are compared too.
        tails = torch.cat([parameter.reshape(-1)[-4:] for parameter in parameters]).tolist()
        key = dtype, tails, [(each.data_ptr(), each._version) for each in parameters]
        kept_key, tensors = self._kept
        if kept_key != key:
            with torch.autocast(device, enabled=False):
                tensors = tuple(tensor.to(dtype) for tensor in compute())
            self._kept = key, tensors
        return tensors

    def __reduce__(self) -> tuple[type, tuple[()]]:
        return Derived, ()
