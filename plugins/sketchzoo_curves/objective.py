"""Both models learn from the ink alone: no curve is ever given to them."""

import numpy as np
import torch
from torch import Tensor

from sketchzoo.datasets import Dataset
from sketchzoo.nn import Objective
from sketchzoo.sketch import StrokeSeq, traced
from sketchzoo_curves.cubics import Points
from sketchzoo_curves.model import CurveFitter
from sketchzoo_curves.pieces import Frame, Track

PIECES = 4
"""For each sketch of a batch."""
CLOSE = 0.02
"""Errors well over this share of a piece's radius count less, as such a piece will be cut."""
SMOOTHING = 8


class InkDistance(Objective):
    model: CurveFitter

    def forward(self, examples: Dataset, player: str) -> Tensor:
        rng = np.random.default_rng(int(torch.randint(1 << 62, ())))
        view = traced(examples.sketches).normalize()
        ink = random_pieces(view, self.model.settings.tolerance, rng)
        squared = self.model.loss(self.model.tensor(Frame.of(ink).inward(ink)))
        return ((squared + 1e-10).sqrt() / CLOSE).log1p().mean()


def random_pieces(view: StrokeSeq, tolerance: float, rng: np.random.Generator) -> Points:
    """Pieces like those that fitting meets: bent ones between corners, whole or cut."""
    track, count = Track(view), PIECES * len(view)
    spans = track.between_corners(tolerance)
    lengths, chords = np.diff(spans)[:, 0], np.diff(np.interp(spans, track.reached, track.points))
    odds = np.sqrt((lengths - abs(chords[:, 0])).clip(0)) + 1e-9
    chosen = rng.choice(len(spans), count, p=odds / odds.sum())
    share = rng.uniform(0.2, 1.3, (count, 1)).clip(max=1)
    parts = rng.random((count, 1)) * (1 - share) + share * [0, 1]
    parts = np.where(rng.random((count, 1)) < 0.5, parts, parts[:, ::-1])
    ink = track.ink(spans[chosen, :1] + lengths[chosen, None] * parts)
    # Simplified drawings are polygons, and a pen's trace is not.
    strength = rng.uniform(-0.1, 0.4, (count, 1)).clip(0)
    for _ in range(SMOOTHING):
        ink[:, 1:-1] += strength * np.diff(ink, 2)
    return np.where(rng.random((count, 1)) < 0.5, ink, ink.conj())
