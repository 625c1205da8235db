"""The two models that draw in pixels."""

import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy, pixel_shuffle

from sketchzoo.datasets import Dataset
from sketchzoo.nn import Attempt, Contest, Critic, PictureDecoder, PictureEncoder, UNet, patches
from sketchzoo.tasks import Album, Config, Weight, Width, Widths, jointly_shaken
from sketchzoo_tosketch.model import SketchMaker, SketchSettings, inked

INK_WEIGHT = 2.5
BARE = -2.5
"""The logit that pixels start with. Most are paper."""
FAINTEST, DARKEST = 0.25, 0.65
"""Chances between these become ink from 0 to 1."""


class GanSettings(SketchSettings, frozen=True):
    widths: Widths = (24, 48, 64)


class CodeSettings(SketchSettings, frozen=True):
    widths: Widths = (64, 48, 32, 16)
    code: Width = 128


class PictureMaker(SketchMaker):
    def logits(self, photo: Tensor, category: Tensor | None = None) -> tuple[Tensor, Tensor | None]:
        """Of ink at each pixel and, if it tells them, of the classes."""
        raise NotImplementedError

    def forward(self, photo: Tensor) -> Tensor:
        chances = self.logits(photo)[0].float().sigmoid()
        return ((chances - FAINTEST) / (DARKEST - FAINTEST)).clamp(0, 1)


class ConditionalGan(PictureMaker):
    settings: GanSettings

    def __init__(self, config: Config) -> None:
        super().__init__(config)
        self.unet = UNet(4 * 4, 4, self.settings.widths, 2)
        nn.init.constant_(self.unet.out.get_parameter("bias"), BARE)

    def logits(self, photo: Tensor, category: Tensor | None = None) -> tuple[Tensor, None]:
        return pixel_shuffle(self.unet(patches(photo, 2)), 2), None


class EncoderDecoder(PictureMaker):
    settings: CodeSettings

    def __init__(self, config: Config) -> None:
        super().__init__(config)
        s, size = self.settings, self.preprocessing.size
        self.encoder = nn.Sequential(
            PictureEncoder((24, 48, 48), (0, 1, 0), 4),
            *(nn.Flatten(), nn.Linear(48 * (size // 16) ** 2, s.code), nn.LayerNorm(s.code)),
        )
        self.naming = nn.Linear(s.code, len(self.labels))
        self.classes = nn.Parameter(torch.randn(len(self.labels), s.code) / 2)
        self.decoder = PictureDecoder(s.code, s.widths, size, 1)
        nn.init.constant_(self.decoder[-2].get_parameter("bias"), BARE)

    def logits(self, photo: Tensor, category: Tensor | None = None) -> tuple[Tensor, Tensor]:
        named = self.naming(code := self.encoder(photo))
        told = named.argmax(dim=1) if category is None else category
        return self.decoder(code + self.classes[told]), named


class PixelLoss(Contest):
    """Without `adversarial`, the critic never joins."""

    model: PictureMaker

    def __init__(self, model: PictureMaker, adversarial: Weight = 0.05) -> None:
        joins = 0.3 if adversarial else 1
        super().__init__(model, Critic(5, (16, 32, 48)), adversarial, content=0.5, joins=joins)

    def prepare(self, data: Dataset) -> None:
        album = Album.of(data, self.model.preprocessing)
        self.photos = self.model.inputs(inked(album.photos))["photo"]
        self.lines = torch.from_numpy(album.lines(album.aligned()))[:, None].to(self.photos)

    def attempt(self, examples: Dataset) -> Attempt:
        rows, truth = (torch.as_tensor(x) for x in (examples.extras["example"], examples.targets))
        photos, lines = jointly_shaken(self.photos[rows], self.lines[rows])
        logits, named = self.model.logits(photos, truth := truth.to(photos.device))
        loss = binary_cross_entropy_with_logits(logits.float(), lines, 1 + (INK_WEIGHT - 1) * lines)
        if named is not None:
            loss = loss + 0.05 * cross_entropy(named.float(), truth)
        return Attempt(loss, *(torch.cat([photos, x], dim=1) for x in (lines, logits.sigmoid())))
