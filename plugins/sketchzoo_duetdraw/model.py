"""A generator that is told how clearly to draw, and draws again what Duet does not recognise."""

from typing import Annotated

import numpy as np
import torch
from msgspec import Meta
from torch import Tensor, nn

from sketchzoo import StrokeSeq
from sketchzoo.nn import BlockWidth, Memory, StepDecoder
from sketchzoo.sketch.ragged import Floats, Indices
from sketchzoo.tasks import Config, Depth, Generator, GeneratorSettings
from sketchzoo_duet.held import Holder, Recognition

SURE = 0.6


class DrawSettings(GeneratorSettings, frozen=True):
    width: BlockWidth = 160
    layers: Depth = 5
    recognition: Recognition | None = None
    clarity: Annotated[float, Meta(ge=-3, le=3)] = 1.0
    tries: Annotated[int, Meta(ge=1, le=256)] = 4


class DuetDraw(Generator, Holder):
    settings: DrawSettings
    few = 2

    def __init__(self, config: Config) -> None:
        super().__init__(config)
        s = self.settings
        self.clarity = s.clarity
        """How much clearer than usual for its class a sketch is to be, in standard deviations."""
        self.tries = s.tries
        """How often at most it draws a sketch of which Duet is not sure."""
        self.recognizer = s.recognition.built(config) if s.recognition else None
        self.classes = nn.Parameter(0.1 * torch.randn(len(self.labels), s.layers * s.width))
        self.clearly = nn.Parameter(0.05 * torch.randn(s.layers * s.width))
        self.decoder = StepDecoder(self.preprocessing.max_points, s.width, s.layers, s.components)

    def told(self, category: Tensor, clarity: Tensor | float) -> Tensor:
        return 3 * (nn.functional.embedding(category, self.classes) + clarity * self.clearly)

    def prior(self, category: Tensor, rng: torch.Generator) -> Tensor:
        return self.told(category, self.clarity if self.recognizer else 0)

    def decode(self, rows: Tensor, context: Tensor, memory: Memory | None = None) -> Tensor:
        return self.decoder(rows, context, memory)

    def chances(self, sketches: StrokeSeq) -> Floats:
        """[sketches, labels]: what Duet sees. A class that it does not know has 0."""
        if (duet := self.recognizer) is None:
            return np.zeros((len(sketches), len(self.labels)), np.float32)
        known = duet.find_labels(self.labels)
        return self.recognized(sketches)[:, known] * (known >= 0)

    def recognize(self, strokes: StrokeSeq) -> Indices:
        chances = self.chances(strokes)
        return chances.argmax(axis=1) if chances.all() else super().recognize(strokes)

    def best(
        self,
        category: Indices,
        given: tuple[Tensor, Tensor],
        temperature: float | None,
        rng: torch.Generator,
    ) -> StrokeSeq:
        if self.recognizer is None or self.tries <= 1:
            return super().best(category, given, temperature, rng)
        drawn: list[StrokeSeq] = []
        at, kept, sure = np.arange(len(category)), np.arange(len(category)), 0 * category - 1.0
        while len(at) and len(drawn) < self.tries:
            new = super().best(category[at], (given[0][at], given[1][at]), temperature, rng)
            chance = self.chances(new)[np.arange(len(at)), category[at]]
            better = np.flatnonzero(chance > sure[at])
            kept[at[better]], sure[at[better]] = sum(map(len, drawn)) + better, chance[better]
            drawn.append(new)
            at = at[(sure[at] > 0) & (sure[at] < SURE)]
        return StrokeSeq.concat(drawn)[kept]
