"""Making a trained MGT wider without changing what it computes."""

from collections.abc import Mapping

from torch import Tensor

from sketchzoo.nn import widened


def widen(weights: Mapping[str, Tensor], factor: int) -> dict[str, Tensor]:
    return {name: _widened(name, tensor, factor) for name, tensor in weights.items()}


def _widened(name: str, tensor: Tensor, factor: int) -> Tensor:
    if name == "table.weight":
        return tensor.repeat_interleave(factor, dim=1)
    tensor = widened(
        tensor, factor, inputs=name != "coordinates.weight", outputs=not name.startswith("head.6.")
    )
    if ".qkv." in name:
        # A score now sums `factor` times as many products, and is divided by only its root.
        tensor[: len(tensor) // 3] /= factor**0.5
    return tensor
