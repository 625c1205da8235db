"""Making a network with random weights show its faults, as it would once it is trained."""

from typing import Any

import torch
from torch import Tensor, nn

from sketchzoo.hub.model import Model

BATCH_NORMS = (nn.BatchNorm1d, nn.BatchNorm2d, nn.BatchNorm3d)


@torch.no_grad()
def wake(model: Model, sketches: Any) -> None:
    """Open the branches that start at zero, and give batch norms statistics that fit.

    A zero gate hides whatever is behind it, and the signal dies out in a deep network whose batch
    norms have seen no data.
    """
    for parameter in model.parameters():
        if parameter.is_floating_point() and not parameter.any():
            parameter.normal_(std=0.1)
    norms = [module for module in model.modules() if isinstance(module, BATCH_NORMS)]
    hooks = [norm.register_forward_pre_hook(_calibrate) for norm in norms]
    if hooks:
        model.answer(sketches)
    for hook in hooks:
        hook.remove()


def _calibrate(norm: Any, inputs: tuple[Tensor, ...]) -> None:
    channels = inputs[0].transpose(0, 1).flatten(1)
    if norm.track_running_stats and channels.shape[1] > 1:
        norm.running_mean.copy_(channels.mean(dim=1))
        # One variance for all, or a nearly dead channel would amplify rounding.
        norm.running_var.fill_(channels.var(dim=1).mean())
