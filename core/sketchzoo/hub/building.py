"""Building a network from a config that a stranger may have written."""

import math
from collections.abc import Callable
from typing import Any

import torch
from torch.overrides import TorchFunctionMode

from sketchzoo.errors import ModelError

MAX_TENSORS = 100_000
# Room for what a model does not store, such as a frozen public backbone.
SPARE_VALUES = 400_000_000
_ALLOCATORS = (torch.empty, torch.zeros, torch.ones, torch.rand, torch.randn, torch.full)
_RANDOM_FILLS = ("uniform_", "normal_", "kaiming_uniform_")


class Budget(TorchFunctionMode):
    """While active in this thread, refuses to allocate far more than the stored weights hold.

    It also skips the random start of parameters, which those weights are about to replace.
    """

    def __init__(self, stored_values: int) -> None:
        super().__init__()
        self.values_left = 2 * stored_values + SPARE_VALUES
        self.tensors_left = MAX_TENSORS

    def __torch_function__(
        self,
        func: Callable[..., Any],
        types: Any,
        args: tuple[Any, ...] = (),
        kwargs: dict[str, Any] | None = None,
    ) -> Any:
        kwargs = kwargs or {}
        if func in _ALLOCATORS:
            shape = kwargs.get("size", args if args and isinstance(args[0], int) else None)
            self.values_left -= math.prod(args[0] if shape is None else shape)
            self.tensors_left -= 1
            if min(self.values_left, self.tensors_left) < 0:
                raise ModelError("the settings describe a network far larger than its weights")
        elif getattr(func, "__name__", "") in _RANDOM_FILLS:
            target = args[0] if args else kwargs.get("tensor")
            if isinstance(target, torch.nn.Parameter):
                return target
        return func(*args, **kwargs)
