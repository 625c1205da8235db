"""The optimisers of one stage, and their schedule."""

from collections.abc import Iterable
from typing import Any

from torch import nn
from torch.optim import AdamW, Muon, Optimizer

from sketchzoo.hub.recipe import Stage

LAYERS = (nn.Linear, nn.Conv1d, nn.Conv2d)
NARROWEST_HIDDEN = 16


class FlatMuon(Muon):
    """Muon on weights of any rank, each seen as a matrix with a row per output channel."""

    def __init__(self, weights: list[nn.Parameter], rate: float, decay: float) -> None:
        self.pairs = [(weight, weight.detach().view(len(weight), -1)) for weight in weights]
        matrices = [matrix for _, matrix in self.pairs]
        super().__init__(matrices, rate, decay, adjust_lr_fn="match_rms_adamw")

    def step(self, closure: Any = None) -> Any:
        for weight, matrix in self.pairs:
            matrix.grad = None if weight.grad is None else weight.grad.flatten(1)
        return super().step(closure)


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
        chosen.append(FlatMuon(groups["muon"], rate, decay))
    return chosen


def learning_rate(stage: Stage, progress: float) -> float:
    """A linear rise, a plateau and a linear fall, by how far the stage has come."""
    rise = max(progress / stage.warmup, 0.01) if stage.warmup else 1.0
    fall = (1 - progress) / stage.decay if stage.decay else 1.0
    return stage.learning_rate * min(rise, fall, 1.0)
