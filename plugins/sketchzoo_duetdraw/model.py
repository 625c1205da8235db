"""A generator that draws several sketches, and keeps the one that Duet recognises best."""

from typing import Annotated

import numpy as np
import torch
from msgspec import Meta
from torch import Tensor

from sketchzoo import StrokeSeq
from sketchzoo.nn import Memory
from sketchzoo.sketch.ragged import Floats, Indices
from sketchzoo.tasks import Config, Depth, Generator, GeneratorSettings
from sketchzoo_duet.held import Holder, Recognition
from sketchzoo_duet.pen import HEAD_WIDTH
from sketchzoo_duetdraw.network import PenDecoder


class DrawSettings(GeneratorSettings, frozen=True):
    width: Annotated[int, Meta(ge=HEAD_WIDTH, le=4096, multiple_of=HEAD_WIDTH)] = 160
    layers: Depth = 5
    recognition: Recognition | None = None
    candidates: Annotated[int, Meta(ge=1, le=256)] = 16


class DuetDraw(Generator, Holder):
    settings: DrawSettings

    def __init__(self, config: Config) -> None:
        super().__init__(config)
        s = self.settings
        self.candidates = s.candidates
        """How many sketches it draws for each that it gives."""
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
        parts, count = [], self.candidates
        step = max(self.batch_size // count, 1)
        for start in range(0, len(category), step):
            at = np.arange(start, min(start + step, len(category))).repeat(count)
            drawn = super().best(category[at], (given[0][at], given[1][at]), temperature, rng)
            clear = self.chances(drawn)[np.arange(len(at)), category[at]].reshape(-1, count)
            parts.append(drawn[clear.argmax(axis=1) + count * np.arange(len(clear))])
        return StrokeSeq.concat(parts)
