"""Tensors in safetensors files, with a checksum and optional compact storage."""

import zlib
from collections.abc import Mapping
from pathlib import Path

import numpy as np
import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import save
from torch import Tensor

from sketchzoo.errors import ModelError

SCALE, LEVELS = ":scale", ":levels"
SMALLEST_QUANTIZED = 1 << 13


def checksum(tensors: Mapping[str, Tensor]) -> str:
    """Tells damaged or changed weights from the ones that were saved. It is not a signature."""
    value = 0
    for name in sorted(tensors):
        raw = tensors[name].detach().cpu().contiguous().reshape(-1).view(torch.uint8)
        value = zlib.crc32(raw.numpy().data, zlib.crc32(name.encode(), value))
    return f"{value:08x}"


def quantize(tensors: Mapping[str, Tensor]) -> dict[str, Tensor]:
    """Large matrices as int8, each beside one scale per output channel.

    One with only two values in each channel is stored exactly, as bits beside those values.
    """
    stored = dict(tensors)
    for name, tensor in tensors.items():
        if tensor.is_floating_point() and tensor.ndim > 1 and tensor.numel() >= SMALLEST_QUANTIZED:
            axes = tuple(range(1, tensor.ndim))
            low, high = tensor.amin(axes, keepdim=True), tensor.amax(axes, keepdim=True)
            if tensor.shape[1] % 8 == 0 and ((tensor == low) | (tensor == high)).all():
                stored[name] = torch.from_numpy(np.packbits((tensor == high).cpu().numpy(), axis=1))
                stored[name + LEVELS] = torch.stack([low, high]).cpu()
                continue
            peak = torch.maximum(-low, high).float()
            # A scale with few bits makes scale × 127 exact, so quantizing again changes nothing.
            scale = (peak / 127).clamp(min=1e-30).bfloat16()
            stored[name] = (tensor / scale.float()).round().clamp(-127, 127).to(torch.int8)
            stored[name + SCALE] = scale
    return stored


def dequantize(stored: Mapping[str, Tensor]) -> dict[str, Tensor]:
    return {name: _restored(stored, name) for name in stored if not name.endswith((SCALE, LEVELS))}


def _restored(stored: Mapping[str, Tensor], name: str) -> Tensor:
    if name + LEVELS in stored:
        bits = torch.from_numpy(np.unpackbits(stored[name].numpy(), axis=1))
        low, high = stored[name + LEVELS]
        if low.shape != (len(bits), *[1] * (bits.ndim - 1)):
            raise ValueError(f"{name} needs two values for each row")
        return high.where(bits.bool(), low)
    return (
        stored[name].float().mul_(stored[name + SCALE]) if name + SCALE in stored else stored[name]
    )


def write_tensors(tensors: Mapping[str, Tensor], path: Path, **metadata: str) -> None:
    own = {name: tensor.detach().cpu().contiguous().clone() for name, tensor in tensors.items()}
    path.write_bytes(save(own, {"format": "pt", "checksum": checksum(own), **metadata}))


def read_tensors(path: Path) -> tuple[dict[str, Tensor], dict[str, str]]:
    """The tensors in a file, and its metadata."""
    try:
        with safe_open(path, "pt") as file:
            metadata = file.metadata() or {}
            tensors = {name: file.get_tensor(name) for name in file.keys()}  # noqa: SIM118
    except (SafetensorError, OSError) as error:
        raise ModelError(f"{path} is missing or damaged ({error}); fetch it again") from None
    if "checksum" in metadata and checksum(tensors) != metadata["checksum"]:
        raise ModelError(f"{path} is damaged (its checksum does not match); fetch it again")
    return tensors, metadata
