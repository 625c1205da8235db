"""TextureGAN: a patch steers the colour and the texture."""

from functools import partial
from typing import Any

import numpy as np
import torch
from PIL import ImageOps
from torch import Tensor
from torch.nn.functional import avg_pool2d, interpolate, l1_loss

from sketchzoo import InputError, Raster
from sketchzoo.datasets import Dataset
from sketchzoo.nn import Attempt, Contest, Critic
from sketchzoo.sketch.photos import read_photo
from sketchzoo.tasks import Weight
from sketchzoo_tophoto.model import as_ink, colour_of, object_of
from sketchzoo_tophoto.pix2pix import CRITIC, PaintingLoss, Pix2pix

PATCH = 4
"""A patch's side is the picture's over this."""
LIGHTNESS = (0.3, 0.59, 0.11)


class TextureGan(Pix2pix):
    def paint(self, sketch: Tensor, hint: Tensor) -> Tensor:
        """The patch's own grain is laid over the object, so the network only has to adapt it."""
        made = super().paint(sketch, hint)
        grain = hint - hint.mean((-2, -1), keepdim=True)
        return made + grain * sketch[:, 1:] * (made.detach().amax(1, keepdim=True) * 4).clamp(0, 1)

    def translate(  # type: ignore[override]
        self, source: Any, patch: Any = None, color: str | None = None, seed: int = 0
    ) -> Raster:
        """A photo for each sketch, in the texture of the picture `patch`, or else as in pix2pix."""
        if patch is None:
            return super().translate(source, color, seed)
        if color is not None:
            raise InputError("got both a patch and a color; expected one of them")
        size = self.preprocessing.size
        square = ImageOps.fit(read_photo(patch, size), (size // PATCH,) * 2)
        hint = tiled(as_ink(np.array(square)).permute(2, 0, 1), size)
        return self.made(source, partial(self, hint=hint))


def tiled(patch: Tensor, size: int) -> Tensor:
    repeats = -(-size // patch.shape[-1])
    return patch.tile(repeats, repeats)[..., :size, :size]


class TextureLoss(PaintingLoss):
    """A third of the patches are cut from the photo, a third are its colour, and a third are
    outside textures. The critic sees lightness alone."""

    model: TextureGan

    def __init__(self, model: TextureGan, adversarial: Weight = 0.01, style: Weight = 0.5) -> None:
        Contest.__init__(self, model, Critic(4, CRITIC), adversarial, style=style, joins=0.3)

    def attempt(self, examples: Dataset) -> Attempt:
        sketches, photos, _ = self.pairs(examples)
        size, mask = photos.shape[-1], object_of(photos)
        hints = colour_of(photos)[..., None, None].repeat(1, 1, size, size)
        for at in range(0, len(photos), 3):
            hints[at] = tiled(_cut(photos[at], mask[at]), size)
        for at in range(1, len(photos), 3):
            light = _lightness(1 - photos[at, None])[0]
            shading = (light + 0.35) / (_lightness(1 - hints[at, None])[0] + 0.35)
            hints[at] = tiled(_pattern(size // PATCH), size)
            photos[at] = photos[at].lerp(1 - ((1 - hints[at]) * shading).clamp(0, 1), mask[at])
        made = self.model.paint(sketches, hints)
        true, own = _lightness(photos), _lightness(made)
        tint = ((made - own) - (photos - true)).square().mean()
        loss = l1_loss(own, true) + self.unlike(own, true) + 10 * tint
        shown = (torch.cat([sketches, _lightness(hints), x], dim=1) for x in (true, own))
        return Attempt(loss, *shown)


def _lightness(pictures: Tensor) -> Tensor:
    return (pictures * pictures.new_tensor(LIGHTNESS)[:, None, None]).sum(dim=1, keepdim=True)


def _cut(photo: Tensor, mask: Tensor) -> Tensor:
    """A small square that lies within the object as far as any does."""
    side = len(photo[0]) // (2 * PATCH)
    cover = avg_pool2d(mask, side, 2)[0]
    row, column = divmod(int((cover + 0.02 * torch.rand_like(cover)).argmax()), len(cover))
    return photo[:, 2 * row : 2 * row + side, 2 * column : 2 * column + side]


def _pattern(side: int) -> Tensor:
    """Stripes, checks or spots in two colours."""
    ramp, kind = torch.arange(side) * 2 * torch.pi / side, int(torch.randint(3, ()))
    across, down = torch.randint(-4, 5, (2,)).tolist()
    waves = [
        (across * ramp + down * ramp[:, None]).sin(),
        (max(abs(across), 1) * ramp).sin() * (max(abs(down), 1) * ramp[:, None]).sin(),
        interpolate(torch.randn(1, 1, *[4 + 2 * abs(across)] * 2), side, mode="bicubic")[0, 0],
    ][kind]
    first, second = torch.rand(2, 3, 1, 1)
    return first.lerp(second, (waves * 8 * torch.rand(())).sigmoid())
