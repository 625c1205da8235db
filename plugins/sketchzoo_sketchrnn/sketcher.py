"""AI-Sketcher (Cao et al., 2019)."""

import torch
from torch import Tensor, nn
from torch.nn.functional import one_hot

from sketchzoo import StrokeSeq
from sketchzoo.nn import PictureEncoder, SequenceEncoder, flat
from sketchzoo.sketch.steps import COLUMNS
from sketchzoo_sketchrnn.model import SketchRnn

SIDE, CHANNELS = 48, (16, 24, 32)


class AiSketcher(SketchRnn):
    """The code's first half is from the last states. The influence of all states and the picture
    share its second half."""

    conditional = True

    def build_encoder(self) -> None:
        s = self.settings
        self.sizes = s.code - 2 * (s.code // 4), s.code // 4, s.code // 4
        self.encoder = SequenceEncoder(COLUMNS + len(self.labels), s.encoder, 2 * self.sizes[0])
        self.influence = nn.Linear(2 * s.encoder, 2 * self.sizes[1])
        self.picture = PictureEncoder(CHANNELS, (0, 0, 0))
        self.spatial = nn.Linear(CHANNELS[-1] * (SIDE // 16) ** 2, 2 * self.sizes[2])

    @property
    def context_width(self) -> int:
        return self.settings.code + len(self.labels)

    def told(self, category: Tensor) -> Tensor:
        return 3.0 * one_hot(category, len(self.labels))

    def prior(self, category: Tensor, rng: torch.Generator) -> Tensor:
        return torch.cat([super().prior(category, rng), self.told(category)], dim=1)

    def posterior(self, view: StrokeSeq, category: Tensor) -> tuple[Tensor, Tensor]:
        rows, told = self.padded(view), self.told(category)
        last, states = self.encoder(
            torch.cat([rows, told[:, None].expand(-1, len(rows[0]), -1)], 2)
        )
        real = rows.any(dim=2, keepdim=True)
        picture = torch.as_tensor(view.render(SIDE).pixels, device=rows.device)
        others = self.influence((states * real).sum(1) / real.sum(1))
        seen = self.spatial(flat(self.picture(picture)))
        codes, costs = zip(*map(self.gaussian, (last, others, seen)), strict=True)
        return torch.cat([*codes, told], dim=1), torch.stack(costs).sum(dim=0)

    def between(self, first: Tensor, last: Tensor, shares: Tensor) -> Tensor:
        """The classes are blended along a straight line."""
        code = self.settings.code
        codes = super().between(first[:code], last[:code], shares)
        return torch.cat([codes, first[code:].lerp(last[code:], shares)], dim=1)
