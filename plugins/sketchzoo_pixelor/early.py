"""How soon a judge recognises a drawing as it is drawn."""

from collections.abc import Sequence

import numpy as np
import torch
from numpy.typing import ArrayLike

from sketchzoo import StrokeSeq
from sketchzoo.errors import UnknownNameError
from sketchzoo.sketch.ragged import Floats, Indices
from sketchzoo.tasks import NO_GOAL, Recognizer

SURE = 0.5
"""A drawing is recognised once its class is likelier than all the others together."""


class Watcher:
    """A recogniser that chooses among `labels`, to which each `truth` is an index."""

    def __init__(self, recognizer: Recognizer, labels: Sequence[str]) -> None:
        self.recognizer, self.allowed = recognizer, recognizer.find_labels(labels)
        if (self.allowed < 0).any():
            raise UnknownNameError("label", labels[int(self.allowed.argmin())], recognizer.labels)

    def chance(self, sketches: StrokeSeq, truth: Indices) -> Floats:
        """[sketches]: the probability of each one's class."""
        logits = torch.from_numpy(self.recognizer.answer(sketches)[:, self.allowed])
        return logits.softmax(dim=1).numpy()[np.arange(len(truth)), truth]

    def watch(self, sketches: StrokeSeq, truth: Indices, shares: ArrayLike) -> Floats:
        """[sketches, shares]: `chance` when each share of the ink has been laid."""
        shares = np.broadcast_to(shares, (len(sketches), np.shape(shares)[-1]))
        owner = np.arange(len(sketches)).repeat(shares.shape[1])
        begun = sketches[owner].unfinished(shares.ravel())
        return self.chance(begun, truth[owner]).reshape(shares.shape)

    def efficacy(self, sketches: StrokeSeq, truth: Indices, steps: int = 10) -> Floats:
        """[sketches]: the area under `watch`, by the midpoint rule."""
        return self.watch(sketches, truth, (np.arange(steps) + 0.5) / steps).mean(axis=1)

    def share_needed(self, sketches: StrokeSeq, truth: Indices, steps: int = 20) -> Floats:
        """[sketches]: of the ink, until each is first recognised. If it never is, that is all."""
        needed, waiting = np.ones(len(sketches), np.float32), np.arange(len(sketches))
        for share in np.arange(1, steps) / steps:
            if len(waiting):
                seen = self.chance(sketches[waiting].unfinished(share), truth[waiting]) > SURE
                needed[waiting[seen]], waiting = share, waiting[~seen]
        return needed


def ink_of(sketches: StrokeSeq) -> Floats:
    """[sketches]: the length of all the lines of each."""
    return np.add.reduceat(sketches.stroke_lengths(), sketches.sketch_offsets[:-1])


def watching(
    recognizer: Recognizer, labels: Sequence[str], sketches: StrokeSeq, goals: Indices
) -> tuple[Watcher, Indices]:
    """A watcher of those `labels` that the recogniser knows, and the truth for it.

    That is each goal, an index into `labels`. Where there is none, or the recogniser lacks it, it
    is what the recogniser sees in the finished sketch.
    """
    known = recognizer.find_labels(labels) >= 0
    if known.sum() < 2:
        watcher, truth = Watcher(recognizer, recognizer.labels), np.full(len(goals), -1)
    else:
        watcher = Watcher(recognizer, np.array(labels)[known].tolist())
        truth = np.where((goals != NO_GOAL) & known[goals], known.cumsum()[goals] - 1, -1)
    if (untold := truth < 0).any():
        truth[untold] = recognizer.answer(sketches[untold])[:, watcher.allowed].argmax(axis=1)
    return watcher, truth
