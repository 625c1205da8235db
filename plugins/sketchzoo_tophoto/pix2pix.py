"""pix2pix, and two of it in a row."""

from functools import partial
from typing import Any

import torch
from PIL import ImageColor
from torch import Tensor, nn
from torch.nn.functional import (
    avg_pool2d,
    binary_cross_entropy_with_logits,
    l1_loss,
    max_pool2d,
    pixel_shuffle,
)

from sketchzoo import InputError, Raster
from sketchzoo.datasets import Dataset
from sketchzoo.errors import LARGEST_SEED, whole_number
from sketchzoo.nn import Attempt, Critic, UNet, patches
from sketchzoo.nn.backbone import feature_maps
from sketchzoo.tasks import Config, Depth, Weight, Widths
from sketchzoo_tophoto.model import PhotoMaker, PhotoSettings, as_ink, colour_of, object_of
from sketchzoo_tophoto.pairs import PairContest

PALETTE, FEATURES = 64, 0.6
CRITIC = (24, 48, 96)


class PainterSettings(PhotoSettings, frozen=True):
    widths: Widths = (32, 64, 96)
    blocks: Depth = 2
    features: str | None = "resnet18.a1_in1k"
    """The network of timm's in whose first maps training compares a photo with the true one."""


class TwoStageSettings(PainterSettings, frozen=True):
    contour: Widths = (24, 48, 64)


class Pix2pix(PhotoMaker):
    settings: PainterSettings
    palette: Tensor
    """The colours of some training photos, with the most usual one first."""

    def __init__(self, config: Config) -> None:
        super().__init__(config)
        self.register_buffer("palette", torch.full((PALETTE, 3), 0.6))
        self.painter = UNet(4 * 5, 4 * 3, self.settings.widths, self.settings.blocks)

    def paint(self, sketch: Tensor, hint: Tensor) -> Tensor:
        """`hint` is a colour for each pixel, or one for all. The result is not clipped."""
        given = torch.cat([sketch, hint.expand(len(sketch), 3, *sketch.shape[2:])], dim=1)
        return pixel_shuffle(self.painter(patches(given, 2)), 2).float()

    def forward(self, sketch: Tensor, hint: Tensor | None = None) -> Tensor:
        """[sketches, 2, size, size]: the lines, and what they enclose."""
        made = self.paint(contours := self.contours(sketch), self.palette[0, :, None, None])
        if hint is not None:  # A bright colour would tint the background.
            near = max_pool2d(sketch.amax(dim=1, keepdim=True), 5, 1, 2)
            made = made.lerp(self.paint(contours, hint.to(sketch)), avg_pool2d(near, 3, 1, 1))
        return made.clamp(0, 1)

    def contours(self, sketch: Tensor) -> Tensor:
        """What is painted."""
        return sketch

    def translate(self, source: Any, color: str | None = None, seed: int = 0) -> Raster:
        """A photo for each sketch, mostly of a CSS `color`, or of the one that `seed` chooses."""
        usual = color is None and seed == 0
        return self.made(source, self if usual else partial(self, hint=self.hint_of(color, seed)))

    def hint_of(self, color: str | None, seed: int) -> Tensor:
        if color is None:
            return self.palette[
                whole_number("seed", seed, 0, LARGEST_SEED) % PALETTE, :, None, None
            ]
        try:
            return as_ink(ImageColor.getcolor(str(color), "RGB"))[:, None, None]  # type: ignore[arg-type]
        except ValueError:
            raise InputError(f"got color={color!r}; expected one such as red or #a0522d") from None


class TwoStage(Pix2pix):
    settings: TwoStageSettings

    def __init__(self, config: Config) -> None:
        super().__init__(config)
        self.tracer = UNet(4 * 2, 4 * 2, self.settings.contour, self.settings.blocks)

    def trace(self, sketch: Tensor) -> Tensor:
        """Logits of the photo's edges and of its silhouette."""
        return pixel_shuffle(self.tracer(patches(sketch, 2)), 2).float()

    def contours(self, sketch: Tensor) -> Tensor:
        return self.trace(sketch).sigmoid()


class PaintingLoss(PairContest):
    model: Pix2pix

    def __init__(self, model: Pix2pix, adversarial: Weight = 0.01) -> None:
        super().__init__(model, Critic(5, CRITIC), adversarial, joins=0.15)

    def learning(self) -> nn.Module:
        return self.model.painter

    def begin(self, data: Dataset) -> None:
        colours = colour_of(self.photos)
        usual = torch.cdist(colours, colours).sum(dim=1).argmin()
        self.model.palette.copy_(colours[torch.randint(len(colours), (PALETTE,))])
        self.model.palette[0] = colours[usual]

    def attempt(self, examples: Dataset) -> Attempt:
        sketches, photos, _ = self.pairs(examples)
        with self.model.answering(len(sketches)):
            sketches = self.model.contours(sketches)
        made = self.model.paint(sketches, colour_of(photos)[..., None, None])
        loss = l1_loss(made, photos) + self.unlike(made, photos)
        return Attempt(loss, *(torch.cat([sketches, x], dim=1) for x in (photos, made)))

    def unlike(self, made: Tensor, true: Tensor) -> Tensor:
        """The feature loss of Johnson et al. (2016), with each map counting alike."""
        if (name := self.model.settings.features) is None:
            return made.new_zeros(())
        own, wanted = (feature_maps(name, 1 - each.expand(-1, 3, -1, -1)) for each in (made, true))
        apart = [l1_loss(a, b) / b.abs().mean() for a, b in zip(own, wanted, strict=True)]
        return FEATURES * torch.stack(apart).float().mean()


class ContourLoss(PairContest):
    model: TwoStage

    def __init__(self, model: TwoStage, adversarial: Weight = 0.03) -> None:
        super().__init__(model, Critic(4, CRITIC[:2]), adversarial, content=0.5, joins=0.3)

    def learning(self) -> nn.Module:
        return self.model.tracer

    def attempt(self, examples: Dataset) -> Attempt:
        sketches, photos, edges = self.pairs(examples)
        true, logits = torch.cat([edges, object_of(photos)], dim=1), self.model.trace(sketches)
        loss = binary_cross_entropy_with_logits(logits, true)
        return Attempt(loss, *(torch.cat([sketches, x], dim=1) for x in (true, logits.sigmoid())))
