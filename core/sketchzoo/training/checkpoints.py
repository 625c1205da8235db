"""The state of an unfinished run, in one safetensors file that is replaced atomically."""

from collections.abc import Sequence
from pathlib import Path

import msgspec
from torch import Tensor, nn
from torch.optim import Optimizer

from sketchzoo.errors import InputError, ModelError
from sketchzoo.files import replacing
from sketchzoo.hub.weights import read_tensors, write_tensors

CHECKPOINT = "checkpoint.safetensors"
FORMAT_VERSION = "1"


class Position(msgspec.Struct):
    """How far a run has come."""

    plan: str
    """A digest of the model, data and recipe, which a resumed run must share."""
    stage: int = 0
    seen: int = 0
    seconds: float = 0.0


def write(path: Path, at: Position, objective: nn.Module, optimizers: Sequence[Optimizer]) -> None:
    tensors = {f"objective/{name}": tensor for name, tensor in objective.state_dict().items()}
    for number, optimizer in enumerate(optimizers):
        for index, state in optimizer.state_dict()["state"].items():
            tensors |= {f"optimizer/{number}/{index}/{key}": value for key, value in state.items()}
    with replacing(path) as draft:
        position = msgspec.json.encode(at).decode()
        write_tensors(tensors, draft, format_version=FORMAT_VERSION, position=position)


def read(path: Path, plan: str) -> tuple[Position, dict[str, Tensor]]:
    tensors, metadata = read_tensors(path)
    if metadata.get("format_version") != FORMAT_VERSION:
        raise ModelError(f"{path} is not a checkpoint that this release reads; upgrade sketchzoo")
    position = msgspec.json.decode(metadata["position"], type=Position)
    if position.plan != plan:
        raise InputError(
            f"{path.parent} holds an unfinished run with another model, data or recipe; "
            "repeat its command to resume it, or train into another folder"
        )
    return position, tensors


def restore(
    tensors: dict[str, Tensor], objective: nn.Module, optimizers: Sequence[Optimizer]
) -> None:
    objective.load_state_dict(_under("objective/", tensors))
    for number, optimizer in enumerate(optimizers):
        state: dict[int, dict[str, Tensor]] = {}
        for name, tensor in _under(f"optimizer/{number}/", tensors).items():
            index, key = name.split("/")
            state.setdefault(int(index), {})[key] = tensor.clone()
        optimizer.load_state_dict({**optimizer.state_dict(), "state": state})


def _under(prefix: str, tensors: dict[str, Tensor]) -> dict[str, Tensor]:
    return {name.removeprefix(prefix): t for name, t in tensors.items() if name.startswith(prefix)}
