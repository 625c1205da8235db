"""Measuring: classifiers from a few sketches of each class, drawn again and again."""

from collections.abc import Callable

import numpy as np

from sketchzoo import InputError
from sketchzoo.datasets import Dataset
from sketchzoo.sketch.ragged import Reals
from sketchzoo.tasks import Matcher, Observations

DRAWS = 200
SHOTS = {1: "one sketch", 5: "five sketches"}


class Episodes:
    def __init__(self, model: Matcher, data: Dataset, decide: Callable[..., Reals]) -> None:
        if not data.gallery or (gallery := data.gallery()).kind != "photo":
            raise InputError(f"{data.origin.name} has no photos; see docs/datasets.md")
        self.model, self.decide, self.gallery = model, decide, gallery.only(data.classes)
        self.photos = model.embed_gallery(self.gallery)
        self.truth = np.array([*map(data.classes.index, self.gallery.labels)])

    def observe(self, examples: Dataset) -> Observations:
        return {"features": self.model.embed_examples(examples), "class": examples.targets}

    def score(self, observations: Observations) -> dict[str, float]:
        """Beside each figure stands that of the nearest sketch, and of the nearest mean."""
        classes, rng = np.unique(observations["class"]), np.random.default_rng(0)
        members = [np.flatnonzero(observations["class"] == each) for each in classes]
        known = np.isin(self.truth, classes)
        photos, truth = self.photos[known], self.truth[known]
        right: dict[str, list[float]] = {}
        for shots, words in SHOTS.items():
            for _ in range(DRAWS):
                chosen = np.stack([rng.choice(rows, shots, len(rows) < shots) for rows in members])
                drawn, numbers = observations["features"][chosen], np.indices(chosen.shape)[0]
                ways = {
                    "": self.decide(np.concatenate(drawn), numbers.ravel(), photos),
                    ", nearest neighbour": (drawn @ photos.T).max(axis=1).T,
                }
                if shots > 1:
                    ways[", nearest mean"] = np.inner(photos, self.model.unit(drawn.sum(axis=1)))
                for way, scores in ways.items():
                    share = (classes[scores.argmax(axis=1)] == truth).mean()
                    right.setdefault(f"top-1, {words}{way}", []).append(share)
        return {name: float(np.mean(shares)) for name, shares in right.items()}
