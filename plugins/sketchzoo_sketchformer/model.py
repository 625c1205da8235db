"""Sketchformer (Ribeiro et al., 2020) as a recogniser, an embedder and a generator."""

import math
from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor, nn

from sketchzoo import StrokeSeq
from sketchzoo.datasets import Dataset
from sketchzoo.hub.model import Measure
from sketchzoo.nn import BlockWidth, Memory
from sketchzoo.sketch import traced
from sketchzoo.sketch.ragged import Floats, Indices
from sketchzoo.tasks import (
    Config,
    Depth,
    Embedder,
    Generator,
    GeneratorSettings,
    Observations,
    Recognizer,
    fidelity,
)
from sketchzoo_sketchformer.network import Decoder, Encoder

SHARP = 0.02
"""The least blur. At 1, nothing of a code is left."""
DISTANCE = "reconstruction distance (px)"


class FormerSettings(GeneratorSettings, frozen=True):
    width: BlockWidth = 96
    layers: Depth = 3


class Sketchformer(Recognizer, Embedder, Generator):
    settings: FormerSettings
    validated_on = 1024
    usual_call = "reconstruct"

    def __init__(self, config: Config) -> None:
        super().__init__(config)
        s, length = self.settings, self.preprocessing.max_points
        self.encoder = Encoder(length, s.width, s.layers)
        self.decoder = Decoder(length, s.width, s.layers, s.components)
        self.classes = nn.Parameter(0.05 * torch.randn(len(self.labels), s.layers * s.width))
        self.head = nn.Linear(s.width, len(self.labels))

    def forward(self, rows: Tensor, actions: Tensor, context: Tensor | None = None) -> Tensor:
        """The logits, or with a `context`, the nats of each step."""
        if context is None:
            return self.head(self.encode(rows=rows, actions=actions))
        return Generator.forward(self, rows, actions, context)

    def answer(self, source: Any) -> Floats:
        return super(Generator, self).answer(source)

    @property
    def dimensions(self) -> int:
        return self.settings.width

    def encode(self, **inputs: Tensor) -> Tensor:
        return self.encoder(**inputs)[0]

    # Drawing

    def context(self, code: Tensor, category: Tensor, blur: Tensor) -> Tensor:
        """In training, each code is turned towards noise by `blur`, [sketches, 1], of a right
        angle. It is then shrunk to the best linear guess at what it was."""
        angle = blur * math.pi / 2
        if self.training:
            code = angle.cos() * code + angle.sin() * torch.randn_like(code)
        told = nn.functional.embedding(category, self.classes)
        return torch.cat([angle.cos() * code, told, blur], dim=1)

    def prior(self, category: Tensor, rng: torch.Generator) -> Tensor:
        nothing = self.classes.new_zeros(len(category), 2 * self.dimensions)
        return self.context(nothing, category, torch.ones_like(nothing[:, :1]))

    def posterior(self, view: StrokeSeq, category: Tensor) -> tuple[Tensor, Tensor]:
        """The cost is the divergence from a standard Gaussian of the code with its least noise."""
        code, noise = self.encoder.code(**self.inputs(view)), math.sin(SHARP * math.pi / 2)
        nats = ((1 - noise**2) * (code.square() - 1) / 2 - math.log(noise)).sum(dim=1)
        return self.context(code, category, torch.full_like(code[:, :1], SHARP)), nats

    def decode(self, rows: Tensor, context: Tensor, memory: Memory | None = None) -> Tensor:
        return self.decoder(rows, context, memory)

    def between(self, first: Tensor, last: Tensor, shares: Tensor) -> Tensor:
        """On a straight line. Each code blurs the other, and the decoder is told by how much."""
        blur = shares.minimum(1 - shares).clamp(min=SHARP)
        return torch.cat([first.lerp(last, shares)[:, :-1], blur], dim=1)

    def recognize(self, strokes: StrokeSeq) -> Indices:
        return self.answer(strokes).argmax(axis=1)

    def reconstruct(
        self,
        source: Any,
        label: str | Sequence[str] | None = None,
        *,
        seed: int | None = None,
        temperature: float | None = None,
    ) -> StrokeSeq:
        """Each sketch as the model draws it from its code, by default at a temperature of 0."""
        return super().reconstruct(source, label, seed=seed, temperature=temperature or 0)

    # Measuring

    def measure_for(self, task: str, data: Dataset) -> Measure:
        if task != "generation":
            return super().measure_for(task, data)
        return Measure(self._observe_drawing, self._score_drawing)

    def _observe_drawing(self, examples: Dataset) -> Observations:
        """Besides, the chamfer distance in a square of 255 of a reconstruction without a label."""
        if not (found := Generator.observe(self, examples)):
            return found
        known = examples[self.label_indices(examples) >= 0]
        truth = traced(known.sketches).normalize(255).replace(label=None)
        return {
            **found,
            DISTANCE: fidelity(self.reconstruct(truth), truth)["chamfer distance (px)"],
        }

    def _score_drawing(self, observations: Observations) -> dict[str, float]:
        return {DISTANCE: float(observations[DISTANCE].mean())} | Generator.score(
            self, observations
        )
