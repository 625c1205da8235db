"""Pixelor's generator: a Wasserstein auto-encoder of sorted drawings."""

from collections.abc import Mapping
from typing import Annotated

import numpy as np
import torch
from msgspec import Meta
from torch import Tensor, nn

from sketchzoo import StrokeSeq
from sketchzoo.datasets import Dataset
from sketchzoo.nn import (
    Block,
    BlockWidth,
    Memory,
    PenHead,
    SequenceDecoder,
    StepEmbedding,
    padding_bias,
)
from sketchzoo.sketch import traced
from sketchzoo.sketch.ragged import Floats, Indices
from sketchzoo.sketch.steps import COLUMNS, PADDING
from sketchzoo.tasks import (
    Config,
    Depth,
    Generator,
    GeneratorSettings,
    Observations,
    Width,
    judge_named,
)
from sketchzoo_duet.held import Holder, Recognition
from sketchzoo_pixelor.early import ink_of, watching

LOOKS = (0.5, 0.9, 1.4, 2.1)
"""When the adviser compares candidates: the ink, in sides of the page."""


class PixelorSettings(GeneratorSettings, frozen=True):
    encoder: BlockWidth = 64
    layers: Depth = 2
    code: Width = 16
    decoder: Width = 320
    recognition: Recognition | None = None
    candidates: Annotated[int, Meta(ge=1, le=256)] = 16


class Pixelor(Generator, Holder):
    """A context is a code, and then the vector of a class."""

    settings: PixelorSettings
    validated_on = 64

    def __init__(self, config: Config) -> None:
        super().__init__(config)
        s = self.settings
        self.candidates = s.candidates
        """Of so many sketches it keeps the one with the most `merit`."""
        self.recognizer = s.recognition.built(config) if s.recognition else None
        self.classes = nn.Parameter(torch.randn(len(self.labels), 2 * s.code))
        self.embed = StepEmbedding(s.encoder)
        self.order = nn.Parameter(0.1 * torch.randn(self.preprocessing.max_points, s.encoder))
        self.blocks = nn.ModuleList(Block(s.encoder) for _ in range(s.layers))
        self.norm, self.code = nn.LayerNorm(s.encoder), nn.Linear(s.encoder, 2 * s.code)
        self.decoder = SequenceDecoder(COLUMNS, s.decoder, 3 * s.code)
        self.dropout, self.head = nn.Dropout(0.1), PenHead(s.decoder, s.components)

    def prior(self, category: Tensor, rng: torch.Generator) -> Tensor:
        code = torch.randn(len(category), self.settings.code, generator=rng, device=self.device)
        return torch.cat([code, self.classes[category]], dim=1)

    def posterior(self, view: StrokeSeq, category: Tensor) -> tuple[Tensor, Tensor]:
        """The code has no price of its own: the loss matches all codes together to the prior."""
        rows, actions = self.inputs(view).values()
        h, real = self.embed(rows) + self.order[: rows.shape[1]], actions != PADDING
        for block in self.blocks:
            h = block(h, padding_bias(real, h))
        pooled = self.norm(h).masked_fill(~real[..., None], -torch.inf).amax(dim=1)
        mean, spread = self.code(pooled).float().chunk(2, dim=1)
        code = mean + torch.randn_like(mean) * (spread / 2).exp() if self.training else mean
        return torch.cat([code, self.classes[category]], dim=1), mean.new_zeros(len(mean))

    def decode(self, rows: Tensor, context: Tensor, memory: Memory | None = None) -> Tensor:
        return self.head(self.dropout(self.decoder(rows, context, memory)))

    def recognize(self, strokes: StrokeSeq) -> Indices:
        if (duet := self.recognizer) is None or (known := duet.find_labels(self.labels)).min() < 0:
            return super().recognize(strokes)
        return self.recognized(strokes)[:, known].argmax(axis=1)

    def best(
        self,
        category: Indices,
        given: tuple[Tensor, Tensor],
        temperature: float | None,
        rng: torch.Generator,
    ) -> StrokeSeq:
        if self.recognizer is None or self.candidates <= 1:
            return super().best(category, given, temperature, rng)
        at = np.arange(len(category)).repeat(self.candidates)
        drawn = super().best(category[at], (given[0][at], given[1][at]), temperature, rng)
        merit = self.merit(drawn, category[at]).reshape(len(category), -1)
        return drawn[merit.argmax(axis=1) + self.candidates * np.arange(len(merit))]

    def merit(self, sketches: StrokeSeq, category: Indices) -> Floats:
        """[sketches]: higher if Duet sees the class sooner, surely at the end, and in less ink."""
        assert self.recognizer is not None
        chances, ink = self.recognized(sketches), ink_of(sketches.normalize()).clip(0.1)
        watcher, truth = watching(self.recognizer, self.labels, sketches, category)
        early = watcher.watch(sketches, truth, (np.array(LOOKS) / ink[:, None]).clip(max=1))
        finished = chances[np.arange(len(truth)), watcher.allowed[truth]]
        return early.mean(axis=1) * finished**0.25 / ink**0.5

    def compared(self, drawn: StrokeSeq, examples: Dataset) -> Observations:
        """The ink that each has laid when it is first recognised, among the model's classes."""
        judge, category = judge_named(str(self.settings.judge)), self.label_indices(examples)
        both = StrokeSeq.concat([drawn, traced(examples.sketches)]).normalize()
        watcher, truth = watching(judge, self.labels, both, np.tile(category, 2))
        share = watcher.share_needed(both, truth)
        needed = np.stack([*np.split(share * ink_of(both), 2), *np.split(share, 2)], axis=1)
        return {**super().compared(drawn, examples), "needed": needed}

    def score(self, observations: Observations) -> dict[str, float]:
        more: Mapping[str, float] = {}
        if "needed" in observations:
            ink, human, share, human_share = observations["needed"].mean(axis=0).tolist()
            more = {
                "ink needed, of people's": ink / human,
                "share drawn when recognised": share,
                "share drawn when recognised, by people": human_share,
            }
        return {**super().score(observations), **more}
