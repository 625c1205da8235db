"""Choosing a device and a precision."""

import os
import platform
from typing import Literal, get_args

import torch

from sketchzoo.errors import ModelError, UnknownNameError

Precision = Literal["auto", "float32", "bfloat16"]


def usable_device(device: str | torch.device) -> torch.device:
    """`"auto"` means a CUDA GPU if there is one."""
    if device == "auto":
        return torch.device("cuda" if torch.cuda.is_available() else "cpu")
    try:
        return torch.empty(0, device=device).device
    except (RuntimeError, AssertionError, ImportError) as error:
        cause = str(error).partition("\n")[0][:200]
        raise ModelError(f"cannot use the device '{device}' ({cause}); try 'cpu'") from None


def uses_bfloat16(precision: Precision, device: torch.device) -> bool:
    """`"auto"` means bfloat16 only where the hardware has it, as emulating it is very slow."""
    if precision not in get_args(Precision):
        raise UnknownNameError("precision", precision, get_args(Precision))
    if precision != "auto":
        return precision == "bfloat16"
    if device.type == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    x86 = platform.machine().lower() in ("x86_64", "amd64")
    return device.type == "cpu" and x86 and torch.cpu._is_avx512_bf16_supported()


def working_dtype(precision: Precision, device: torch.device) -> torch.dtype:
    return torch.bfloat16 if uses_bfloat16(precision, device) else torch.float32


def describe(device: torch.device) -> str:
    """The hardware, as a card states it."""
    processes = int(os.environ.get("WORLD_SIZE", 1))
    if device.type == "cuda":
        return f"{processes} × {torch.cuda.get_device_name(device)}"
    cores = processes * torch.get_num_threads()
    return f"{cores} CPU core{'s' * (cores > 1)}"
