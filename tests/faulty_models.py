"""A sound model, and variants of it that each have one fault."""

import numpy as np
import torch
from torch import nn

from sketchzoo import InputError, Raster, StrokeSeq
from sketchzoo.nn import segment_sum
from sketchzoo.sketch import Preprocessing
from sketchzoo.tasks import Model, Recognizer, Settings
from sketchzoo.testing import TaskChecks, require


class Fitted(Preprocessing, frozen=True):
    def __call__(self, sketches):
        strokes = sketches.trace()
        return self.place(strokes)

    def place(self, strokes):
        return strokes.normalize(2)


class Sizes(Settings, frozen=True):
    width: int = 32


class Sound(Recognizer):
    settings: Sizes
    preprocessing: Fitted

    def __init__(self, config):
        super().__init__(config)
        width = self.settings.width
        self.body = nn.Sequential(
            nn.Linear(2, width), nn.ReLU(), nn.Linear(width, width), nn.ReLU()
        )
        self.head = nn.Linear(width, len(self.labels))

    def tensors(self, view):
        return {"points": 3 * (view.points - 1), "offsets": view.point_offsets}

    def features(self, points, offsets):
        return segment_sum(self.body(points), offsets) / offsets.diff()[:, None]

    def forward(self, **inputs):
        return self.logits(self.features(**inputs))

    def logits(self, features):
        return self.head(features)


class Faint(Sound):
    """Sound, with answers as nearly constant as a deep untrained network's."""

    def logits(self, features):
        return 1 + 0.01 * self.head(features)


class Constant(Sound):
    def logits(self, features):
        return self.head(0 * features)


class LeaksBatch(Sound):
    def logits(self, features):
        return self.head(features + 0.05 * features.mean(dim=0))


class FaintlyLeaksBatch(LeaksBatch):
    def logits(self, features):
        return 1 + 0.01 * super().logits(features)


class LeaksBehindZeroGate(Sound):
    def __init__(self, config):
        super().__init__(config)
        self.gate = nn.Parameter(torch.zeros(self.settings.width))

    def logits(self, features):
        return self.head(features + self.gate * features.mean(dim=0))


class DeepWithBatchNorms(Sound):
    """Sound. Until its norms have seen data, the signal dies on the way."""

    def __init__(self, config):
        super().__init__(config)
        width = self.settings.width
        blocks = [(nn.Linear(width, width), nn.BatchNorm1d(width)) for _ in range(24)]
        self.head = nn.Sequential(*(layer for block in blocks for layer in block), self.head)


class KnowsItsPlace(Sound):
    def logits(self, features):
        return self.head(features) + 0.001 * torch.arange(len(features))[:, None]


class AlwaysDropsOut(Sound):
    def logits(self, features):
        return self.head(nn.functional.dropout(features, 0.1))


class CountsCalls(Sound):
    def __init__(self, config):
        super().__init__(config)
        self.register_buffer("calls", torch.zeros(()))

    def logits(self, features):
        self.calls += 1
        return self.head(features)


class StaysInEval(Sound):
    def answer(self, source):
        return Sound.answer(self.eval(), source)


class ForgetsATensor(Sound):
    def __init__(self, config):
        super().__init__(config)
        self.register_buffer("shift", torch.randn(self.settings.width), persistent=False)

    def logits(self, features):
        return self.head(features + self.shift)


class StartsUnseeded(Sound):
    def __init__(self, config):
        super().__init__(config)
        self.head.bias.data += np.random.default_rng().random()


class TrainsUnseeded(Sound):
    def logits(self, features):
        return self.head(features + self.training * np.random.default_rng().random())


class CannotLearn(Sound):
    def logits(self, features):
        logits = self.head(features)
        return logits.detach() + 0 * logits


class AnswersNothing(Sound):
    def answer(self, source):
        try:
            return super().answer(source)
        except InputError as error:
            if "no sketches" not in str(error):
                raise
            return np.zeros((0, len(self.labels)), np.float32)


class AnswersNan(Sound):
    def answer(self, source):
        try:
            return super().answer(source)
        except InputError as error:
            if "finite" not in str(error):
                raise
            return np.zeros((1, len(self.labels)), np.float32)


class DividesByStrokeLength(Sound):
    def features(self, points, offsets):
        return super().features(points, offsets) / (offsets.diff()[:, None] > 1)


class RanksBackwards(Sound):
    def predict(self, source, top_k=5):
        guesses = super().predict(source, top_k)
        for row in guesses.labels:
            row.reverse()
        return guesses


class NoRecognizer(Model):
    settings: Sizes
    preprocessing: Fitted


class Uncentred(Fitted, frozen=True):
    def place(self, strokes):
        low, high = (corner[strokes.sketch_of_point] for corner in strokes.bounds())
        return strokes.replace(points=strokes.points / (high - low).max(axis=1)[:, None].clip(1e-9))


class Unscaled(Fitted, frozen=True):
    def place(self, strokes):
        low = strokes.bounds()[0][strokes.sketch_of_point]
        return strokes.replace(points=(strokes.points - low) / 100)


class InPlace(Fitted, frozen=True):
    def place(self, strokes):
        strokes.points[:] = strokes.normalize(2).points
        return strokes


class StrokesOnly(Fitted, frozen=True):
    def __call__(self, sketches):
        return self.place(sketches)


class BlindToPictures(Fitted, frozen=True):
    def __call__(self, sketches):
        if isinstance(sketches, Raster):
            sketches = StrokeSeq.from_lists([[[(0, 0), (1, 1)]]] * len(sketches))
        return self.place(sketches)


class SeesPosition(Sound):
    preprocessing: Uncentred


class SeesScale(Sound):
    preprocessing: Unscaled


class EditsInput(Sound):
    preprocessing: InPlace


class TakesNoPictures(Sound):
    preprocessing: StrokesOnly


class IgnoresPictures(Sound):
    preprocessing: BlindToPictures


def check_answers_are_negative(subject):
    require((subject.answers < 0).all(), "an answer is not negative")


GLOOM = TaskChecks(checks=(check_answers_are_negative,))
