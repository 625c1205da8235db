"""The optimisers of one stage, and their schedule."""

from collections.abc import Iterable
from typing import Any

import torch
from torch import Tensor, nn
from torch.optim import AdamW, Optimizer

from sketchzoo.hub.devices import working_dtype
from sketchzoo.hub.recipe import Stage

LAYERS = (nn.Linear, nn.Conv1d, nn.Conv2d)
NARROWEST_HIDDEN = 16
MOMENTUM, ADAM_SIZE = 0.95, 0.2
POLYNOMIAL = 3.4445, -4.775, 2.0315


class Muon(Optimizer):
    """Muon (Jordan et al., 2024), with steps as large as AdamW's (Liu et al., 2025).

    A weight of any rank is a matrix with a row per output channel. torch's own Muon always computes
    in bfloat16, which takes most of a step's time on a processor that lacks it.
    """

    def __init__(self, weights: list[nn.Parameter], rate: float, decay: float) -> None:
        super().__init__(weights, {"lr": rate, "weight_decay": decay})
        self.dtype = working_dtype("auto", weights[0].device)

    @torch.no_grad()
    def step(self, closure: Any = None) -> Any:
        [group] = self.param_groups
        for weight in group["params"]:
            if weight.grad is None:
                continue
            gradient, state = weight.grad.flatten(1), self.state[weight]
            if not state:
                state["momentum_buffer"] = torch.zeros_like(gradient)
            ahead = gradient.lerp(state["momentum_buffer"].lerp_(gradient, 1 - MOMENTUM), MOMENTUM)
            update = orthogonalised(ahead.to(self.dtype)).reshape_as(weight)
            weight.mul_(1 - group["lr"] * group["weight_decay"])
            weight.sub_(update, alpha=group["lr"] * ADAM_SIZE * max(gradient.shape) ** 0.5)


def orthogonalised(matrix: Tensor) -> Tensor:
    """The same directions, with singular values near 1, by five rounds of Newton and Schulz."""
    if len(matrix) > matrix.shape[1]:
        return orthogonalised(matrix.T).T
    x, (linear, cubic, quintic) = matrix / matrix.norm().clamp(min=1e-7), POLYNOMIAL
    for _ in range(5):
        gram = x @ x.T
        x = x.addmm(gram.addmm(gram, gram, beta=cubic, alpha=quintic), x, beta=linear)
    return x


def optimizers_for(
    parameters: Iterable[nn.Parameter], model: nn.Module, stage: Stage
) -> list[Optimizer]:
    """AdamW, with Muon on the hidden layers if the stage asks for it.

    The last linear or convolutional layer is taken to be the output. Vectors have no weight decay.
    """
    layers = [each.weight for each in model.modules() if isinstance(each, LAYERS)]
    hidden = {id(weight) for weight in layers[:-1] if min(weight.shape[:2]) >= NARROWEST_HIDDEN}
    hidden |= {
        id(weight)
        for each in model.modules()
        if isinstance(each, nn.RNNBase)
        for weight in each.parameters()
        if weight.ndim == 2 and min(weight.shape) >= NARROWEST_HIDDEN
    }
    groups: dict[str, list[nn.Parameter]] = {"muon": [], "decayed": [], "plain": []}
    for parameter in parameters:
        if stage.optimizer == "muon" and id(parameter) in hidden:
            groups["muon"].append(parameter)
        else:
            groups["decayed" if parameter.ndim > 1 else "plain"].append(parameter)
    rate, decay = stage.learning_rate, stage.weight_decay
    adam: list[dict[str, Any]] = [
        {"params": groups["decayed"]},
        {"params": groups["plain"], "weight_decay": 0.0},
    ]
    chosen: list[Optimizer] = [AdamW(adam, rate, (0.9, 0.99), weight_decay=decay, fused=True)]
    if groups["muon"]:
        chosen.append(Muon(groups["muon"], rate, decay))
    return chosen


def learning_rate(stage: Stage, progress: float) -> float:
    """A linear rise, a plateau and a linear fall, by how far the stage has come."""
    rise = max(progress / stage.warmup, 0.01) if stage.warmup else 1.0
    fall = (1 - progress) / stage.decay if stage.decay else 1.0
    return stage.learning_rate * min(rise, fall, 1.0)
