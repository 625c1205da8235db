"""The networks of Ha and Eck (2018)."""

import torch
from torch import Tensor, nn

from sketchzoo import StrokeSeq
from sketchzoo.nn import Memory, PenHead, SequenceDecoder, SequenceEncoder
from sketchzoo.sketch.steps import COLUMNS
from sketchzoo.tasks import Config, Dropout, Generator, GeneratorSettings, Width


class DecoderSettings(GeneratorSettings, frozen=True):
    decoder: Width = 256
    dropout: Dropout = 0.1


class CodeSettings(DecoderSettings, frozen=True):
    encoder: Width = 128
    code: Width = 64


class Decoder(Generator):
    """The unconditional form. Its context is one constant."""

    settings: DecoderSettings
    conditional = False

    def __init__(self, config: Config) -> None:
        super().__init__(config)
        s = self.settings
        self.decoder = SequenceDecoder(COLUMNS, s.decoder, self.context_width)
        self.dropout, self.head = nn.Dropout(s.dropout), PenHead(s.decoder, s.components)

    @property
    def context_width(self) -> int:
        return 1

    def prior(self, category: Tensor, rng: torch.Generator) -> Tensor:
        return torch.zeros(len(category), 1, device=category.device)

    def decode(self, rows: Tensor, context: Tensor, memory: Memory | None = None) -> Tensor:
        return self.head(self.dropout(self.decoder(rows, context, memory)))


class SketchRnn(Decoder):
    settings: CodeSettings

    def __init__(self, config: Config) -> None:
        super().__init__(config)
        head = self._modules.pop("head")  # The optimiser takes the last layer for the output.
        self.build_encoder()
        self.add_module("head", head)

    def build_encoder(self) -> None:
        self.encoder = SequenceEncoder(COLUMNS, self.settings.encoder, 2 * self.settings.code)

    @property
    def context_width(self) -> int:
        return self.settings.code

    def prior(self, category: Tensor, rng: torch.Generator) -> Tensor:
        return torch.randn(len(category), self.settings.code, generator=rng, device=category.device)

    def posterior(self, view: StrokeSeq, category: Tensor) -> tuple[Tensor, Tensor]:
        return self.gaussian(self.encoder(self.padded(view))[0])

    def padded(self, view: StrokeSeq) -> Tensor:
        """Rows of one length, so that no code depends on the rest of its batch."""
        rows = self.inputs(view)["rows"]
        return nn.functional.pad(rows, (0, 0, 0, self.preprocessing.max_points - rows.shape[1]))

    def gaussian(self, outputs: Tensor) -> tuple[Tensor, Tensor]:
        """A code from its means and log-variances, and their divergence from the prior."""
        mean, spread = outputs.float().chunk(2, dim=1)
        noise = torch.randn_like(mean) * (spread / 2).exp() if self.training else 0
        return mean + noise, (mean.square() + spread.exp() - spread - 1).sum(dim=1) / 2
