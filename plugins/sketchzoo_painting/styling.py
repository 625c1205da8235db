"""Style transfer by Gram matrices (Gatys et al., 2015) or by patches (Li and Wand, 2016)."""

from collections.abc import Callable
from typing import Any, Literal, get_args

import numpy as np
import torch
from PIL import Image, ImageOps
from torch import Tensor
from torch.nn.functional import interpolate, mse_loss, normalize, unfold

from sketchzoo.errors import UnknownNameError
from sketchzoo.hub.devices import usable_device
from sketchzoo.nn import gram
from sketchzoo.nn.backbone import MAPS
from sketchzoo.progress import progress_bar
from sketchzoo.sketch.likeness import as_bytes
from sketchzoo_painting.features import Features, features_of

Method = Literal["gram", "mrf"]
Loss = Callable[[list[Tensor]], Tensor]
SCALES = ((0.5, 6), (1, 4))
"""From coarse to fine: a share of the size, and the rounds there."""
STEPS = 20
"""Of L-BFGS, in a round. Patches are matched anew for each round."""
CONTENT, SMOOTHNESS, SMALLEST = {"gram": 0.15, "mrf": 0.12}, 1.0, 64
TOWER = 8
"""A tower has fewer maps, which hold the content so many times less firmly."""
FLATTEST = 0.003
"""A smaller variance of the content's colours is not enlarged any further."""
CANDIDATES = 4096
"""The most patches of the style that a layer chooses from."""


def stylize(
    content: Image.Image, style: Image.Image, method: Method, backbone: Any, progress: bool
) -> Image.Image:
    if method not in get_args(Method):
        raise UnknownNameError("method", method, get_args(Method))
    device = usable_device("auto")
    features, made = features_of(backbone, device), None
    with progress_bar(progress) as bar:
        task = bar.add_task("painting", total=sum(rounds for _, rounds in SCALES))
        for share, rounds in SCALES:
            width, height = (max(round(side * share), SMALLEST) for side in content.size)
            painting = _tensor(ImageOps.fit(style, (max(width, height),) * 2), device)
            wanted = _recoloured(_tensor(content.resize((width, height)), device), painting)
            made = wanted if made is None else interpolate(made, (height, width), mode="bicubic")
            with torch.no_grad():
                styled, kept = ([x, *features(x)] for x in (painting, wanted))
            weight = CONTENT[method] * (1 if len(kept) > MAPS else TOWER)
            for _ in range(rounds):
                loss = _grams(styled) if method == "gram" else _patches(styled, made, features)
                made = _improved(made, features, loss, kept, weight)
                bar.advance(task)
    assert made is not None
    return Image.fromarray(as_bytes(made[0].permute(1, 2, 0).cpu().numpy())).resize(content.size)


def _tensor(picture: Image.Image, device: torch.device) -> Tensor:
    return torch.as_tensor(np.array(picture), device=device).permute(2, 0, 1)[None] / 255


def _recoloured(content: Tensor, style: Tensor) -> Tensor:
    """With the mean and the covariance of the style's colours (Gatys et al., 2016)."""

    def spread(picture: Tensor, power: float, floor: float) -> Tensor:
        variances, axes = torch.linalg.eigh(picture[0].flatten(1).cov())
        return axes * variances.clamp(min=floor) ** power @ axes.T

    mapping = spread(style, 0.5, 0) @ spread(content, -0.5, FLATTEST)
    centred = content - content.mean((2, 3), keepdim=True)
    moved = torch.einsum("ij,bjhw->bihw", mapping, centred)
    return (moved + style.mean((2, 3), keepdim=True)).clamp(0, 1)


def _grams(style: list[Tensor]) -> Loss:
    wanted = [*map(gram, style)]

    def loss(maps: list[Tensor]) -> Tensor:
        return torch.stack([_unlike(gram(x), y) for x, y in zip(maps, wanted, strict=True)]).sum()

    return loss


@torch.no_grad()
def _patches(style: list[Tensor], picture: Tensor, features: Features) -> Loss:
    """Each 3 × 3 patch of the middle maps is pulled to its best match by correlation.

    Grams of the finest maps hold the colours.
    """
    maps, matched, colours = [picture, *features(picture)], {}, _grams(style[:2])
    for layer in (2, 3):
        offered = unfold(style[layer], 3)[0].T
        offered = offered[:: -(-len(offered) // CANDIDATES)]
        units = normalize(offered).T
        best = [(some @ units).argmax(dim=1) for some in _cut(maps[layer]).split(CANDIDATES)]
        matched[layer] = offered[torch.cat(best)]

    def loss(maps: list[Tensor]) -> Tensor:
        pulls = [_unlike(_cut(maps[layer]), patches) for layer, patches in matched.items()]
        return torch.stack(pulls).sum() + colours(maps[:2])

    return loss


def _cut(features: Tensor) -> Tensor:
    return unfold(features, 3, stride=2)[0].T


def _unlike(made: Tensor, wanted: Tensor) -> Tensor:
    """As a share of what is wanted, so that no backbone needs weights of its own."""
    return mse_loss(made, wanted) / wanted.square().mean().clamp(min=1e-12)


def _improved(
    start: Tensor, features: Features, style: Loss, kept: list[Tensor], weight: float
) -> Tensor:
    picture = start.clone().requires_grad_()
    optimizer = torch.optim.LBFGS([picture], max_iter=STEPS, history_size=10, tolerance_grad=0)

    def loss() -> Tensor:
        maps = [picture, *features(picture)]
        content = _unlike(maps[3], kept[3]) + 4 * mse_loss(picture, kept[0])
        rough = sum(picture.diff(dim=axis).square().mean() for axis in (2, 3))
        beyond = (picture - picture.clamp(0, 1)).square().mean()
        total = picture.numel() * (
            style(maps) + weight * content + SMOOTHNESS * rough + 20 * beyond
        )
        [picture.grad] = torch.autograd.grad(total, picture)
        return total.detach()

    optimizer.step(loss)
    return picture.detach().clamp(0, 1)
