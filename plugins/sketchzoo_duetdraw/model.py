"""A generator that draws again what Duet does not recognise."""

from typing import Annotated

import numpy as np
import torch
from msgspec import Meta
from torch import Tensor

from sketchzoo import StrokeSeq
from sketchzoo.nn import BlockWidth, Memory
from sketchzoo.sketch.ragged import Floats, Indices
from sketchzoo.tasks import Config, Depth, Generator, GeneratorSettings
from sketchzoo_duet.held import Holder, Recognition
from sketchzoo_duetdraw.network import PenDecoder

SURE = 0.7


class DrawSettings(GeneratorSettings, frozen=True):
    width: BlockWidth = 160
    layers: Depth = 5
    recognition: Recognition | None = None
    candidates: Annotated[int, Meta(ge=1, le=256)] = 16


class DuetDraw(Generator, Holder):
    settings: DrawSettings
    few = 2
    validated_on = 96

    def __init__(self, config: Config) -> None:
        super().__init__(config)
        s = self.settings
        self.candidates = s.candidates
        """How many sketches at most it draws for each that it gives. It stops when Duet is sure."""
        self.recognizer = s.recognition.built(config) if s.recognition else None
        sizes = len(self.labels), self.preprocessing.max_points, s.width, s.layers, s.components
        self.decoder = PenDecoder(*sizes)

    def prior(self, category: Tensor, rng: torch.Generator) -> Tensor:
        return category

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
        if self.recognizer is None or self.candidates <= 1:
            return super().best(category, given, temperature, rng)
        parts: list[StrokeSeq] = []
        kept, sure, tried = np.arange(len(category)), np.full(len(category), -1.0), 0
        while tried < self.candidates and len(waiting := np.flatnonzero(sure < SURE)):
            count = min(max(tried, 1), self.candidates - tried)  # twice as many in all each round
            at = waiting.repeat(count)
            drawn = super().best(category[at], (given[0][at], given[1][at]), temperature, rng)
            chance = self.chances(drawn)[np.arange(len(at)), category[at]]
            best = chance.reshape(-1, count).argmax(axis=1) + count * np.arange(len(waiting))
            best = best[chance[best] > sure[waiting]]
            kept[at[best]], sure[at[best]] = sum(map(len, parts)) + best, chance[best]
            parts.append(drawn)
            tried += count
        return StrokeSeq.concat(parts)[kept]
