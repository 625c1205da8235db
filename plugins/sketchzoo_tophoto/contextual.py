"""ContextualGAN: a search among generated pairs."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any

import torch
from msgspec import Meta
from torch import Tensor, nn
from torch.nn.functional import avg_pool2d, l1_loss, logsigmoid, normalize

from sketchzoo.datasets import Dataset
from sketchzoo.nn import Attempt, Critic, PictureDecoder, PictureEncoder
from sketchzoo.sketch.ragged import Floats
from sketchzoo.tasks import Config, Weight, Width, Widths
from sketchzoo_tophoto.model import PhotoMaker, PhotoSettings
from sketchzoo_tophoto.pairs import PairContest

STARTS, RATE, REALISM = 256, 0.06, 0.01
NOISE, FLOOR = 0.15, 0.02


class JointSettings(PhotoSettings, frozen=True):
    code: Width = 64
    widths: Widths = (128, 96, 48, 24)
    steps: Annotated[int, Meta(ge=0, le=10_000)] = 40


class ContextualGan(PhotoMaker):
    settings: JointSettings
    starts: Tensor

    def __init__(self, config: Config) -> None:
        super().__init__(config)
        s = self.settings
        self.register_buffer("starts", 2 * torch.rand(STARTS, s.code) - 1)
        self.critic = Critic(4, (24, 48, 64))
        self.generator = PictureDecoder(s.code, s.widths, self.preprocessing.size, 4)

    def pair(self, codes: Tensor) -> Tensor:
        """[codes, 4, size, size]: a softened sketch, and its photo."""
        return self.generator(codes).float()

    def gaps(self, sketch: Tensor) -> Tensor:
        """[sketches, starts]: the divergence of each start's sketch, but for a constant."""
        with torch.autocast(sketch.device.type, enabled=False):
            return -_shares(softened(sketch)) @ _shares(self.pair(self.starts)[:, :1]).log().T

    def forward(self, sketch: Tensor) -> Tensor:
        wanted, codes = _shares(softened(sketch)), self.starts[self.gaps(sketch).argmin(dim=1)]
        optimizer = torch.optim.Adam([codes.requires_grad_()], RATE)
        for _ in range(self.settings.steps):
            with torch.enable_grad():
                pair = self.pair(codes)
                divergence = -(wanted * _shares(pair[:, :1]).log()).sum()
                false = logsigmoid(-self.critic(pair)[-1].float()).mean((1, 2, 3)).sum()
                [codes.grad] = torch.autograd.grad(divergence + REALISM * false, codes)
            optimizer.step()
            codes.data.clamp_(-1, 1)
        return self.pair(codes.detach())[:, 1:].clamp(0, 1)

    def answer(self, source: Any) -> Floats:
        """Where the search would start, since its steps magnify rounding."""
        return torch.cat([rows for _, rows in self.outputs(source, self.gaps)]).numpy()


def softened(sketch: Tensor) -> Tensor:
    lines, inside = avg_pool2d(sketch, 3, 1, 1).chunk(2, dim=1)
    return lines + 0.4 * inside


def _shares(pictures: Tensor) -> Tensor:
    return normalize(pictures.flatten(1).clamp(min=0) + FLOOR, p=1)


class JointLoss(PairContest):
    model: ContextualGan

    def __init__(self, model: ContextualGan, adversarial: Weight = 0.015) -> None:
        super().__init__(model, model.critic, adversarial, content=0.3, joins=0.3)
        cells = (model.preprocessing.size // 16) ** 2
        self.encoder = nn.Sequential(
            PictureEncoder((32, 48, 64), (0, 0, 1), 4),
            *(nn.Flatten(), nn.Linear(64 * cells, model.settings.code)),
            *(nn.BatchNorm1d(model.settings.code, affine=False), nn.Tanh()),
        )

    def players(self) -> Mapping[str, Iterable[nn.Parameter]]:
        making = [*self.model.generator.parameters(), *self.encoder.parameters()]
        return {**super().players(), "model": making}

    def joined(self, examples: Dataset) -> Tensor:
        sketches, photos, _ = self.pairs(examples)
        return torch.cat([softened(sketches), photos], dim=1)

    def attempt(self, examples: Dataset) -> Attempt:
        codes = self.encoder(true := self.joined(examples))
        made = self.model.pair(codes + NOISE * torch.randn_like(codes))
        return Attempt(l1_loss(made, true), true, made)

    @torch.no_grad()
    def end(self, data: Dataset) -> None:
        chosen = torch.randperm(max(len(data), STARTS))[:STARTS] % len(data)
        self.model.starts.copy_(self.encoder.eval()(self.joined(data[chosen.numpy()])))
