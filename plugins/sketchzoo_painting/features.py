"""The feature maps of a picture, from any network of timm's or from a search model's tower."""

import copy
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import torch
from torch import Tensor

from sketchzoo import ModelError
from sketchzoo.nn import PictureEncoder
from sketchzoo.nn.backbone import feature_maps
from sketchzoo.registry import registry
from sketchzoo.tasks import FrozenMatcher, Model, obtain

Features = Callable[[Tensor], list[Tensor]]
"""From [1, 3, height, width] between 0 and 1, to maps from the finest on."""


def features_of(backbone: Any, device: torch.device) -> Features:
    backbone = backbone.removeprefix("timm/") if isinstance(backbone, str) else backbone
    ours = isinstance(backbone, Model | Path) or backbone in registry().models or "/" in backbone
    if not ours:
        return partial(feature_maps, backbone)
    model = obtain(backbone)
    if isinstance(model, FrozenMatcher):
        return partial(feature_maps, model.settings.backbone)
    if not (towers := [each for each in model.modules() if isinstance(each, PictureEncoder)]):
        raise ModelError(f"{model.config.name} has no tower for pictures; try triplet-sbir")
    return partial(_of_tower, copy.deepcopy(towers[-1]).to(device).eval().requires_grad_(False))


def _of_tower(tower: PictureEncoder, picture: Tensor) -> list[Tensor]:
    """A tower sees ink in one channel, so it looks at each colour in turn."""
    height, width = (side // 4 * 4 for side in picture.shape[2:])
    x, maps = tower.cells(1 - picture[..., :height, :width].transpose(0, 1)), []
    for stage in tower.stages:
        maps.append((x := stage(x)).flatten(0, 1)[None])
    return maps
