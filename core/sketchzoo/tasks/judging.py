"""Measuring sketches by what a recogniser sees in them."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray

from sketchzoo.hub.loading import load
from sketchzoo.hub.locating import REGISTERED
from sketchzoo.sketch import StrokeSeq
from sketchzoo.sketch.ragged import Floats, Mask


@cache
def judge_named(name: str) -> Any:
    """A registered recogniser, loaded once."""
    return load(REGISTERED + name, task="recognition")


def judged(name: str, sketches: StrokeSeq, labels: Sequence[str]) -> tuple[Mask, Floats]:
    """Whether its best guess is each sketch's label, or without those one of `labels`.

    Beside that come its features, [sketches, features].
    """
    judge = judge_named(name)
    outputs = judge.outputs(sketches, lambda **x: torch.cat(judge.with_features(**x), dim=1))
    logits, features = np.split(torch.cat([x for _, x in outputs]).numpy(), [len(judge.labels)], 1)
    if sketches.label is None:
        return np.isin(logits.argmax(axis=1), judge.find_labels(labels)), features
    return logits.argmax(axis=1) == judge.find_labels([*sketches.label]), features


def frechet_distance(first: Floats, second: Floats) -> float:
    """Between Gaussians fitted to two sets of rows (Dowson and Landau, 1982), squared."""
    a, b = ((x - x.mean(axis=0, dtype=np.float64)) / len(x) ** 0.5 for x in (first, second))
    # With A = aᵀa, the trace of √(AB) is the sum of the singular values of a bᵀ, and so of R Sᵀ.
    shared = np.linalg.svdvals(np.linalg.qr(a).R @ np.linalg.qr(b).R.T).sum()
    apart = np.square(first.mean(axis=0) - second.mean(axis=0)).sum()
    return float(apart + np.square(a).sum() + np.square(b).sum() - 2 * shared)


def ske_score(sketches: StrokeSeq) -> NDArray[np.float64]:
    """[sketches]: pen lifts for each line drawn (Varshaneya et al., 2019). Scribbles have few."""
    strokes = np.diff(sketches.sketch_offsets)
    return strokes / (np.diff(sketches.point_offsets) - strokes).clip(1)
