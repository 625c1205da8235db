"""A classifier of photos that was made from sketches, and its answers."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import torch

from sketchzoo import Raster
from sketchzoo.sketch.photos import as_raster, each_photo, name_of, read_photo
from sketchzoo.sketch.ragged import Floats
from sketchzoo.sketch.showing import Tabular
from sketchzoo.tasks import Matcher

CELL = 192


@dataclass(frozen=True, eq=False, repr=False)
class Classified(Tabular):
    """A row for each photo, with its best class first. It is drawn as the captioned photos."""

    labels: list[list[str]]
    scores: Floats
    """[photos, classes]: of each class against all others, so a row need not sum to 1."""
    photos: list[Any]

    def __len__(self) -> int:
        return len(self.labels)

    def __getitem__(self, rows: slice) -> Self:
        return type(self)(self.labels[rows], self.scores[rows], self.photos[rows])

    def __repr__(self) -> str:
        return f"Classified(photos={len(self)}, classes={self.scores.shape[1]})"

    def rows(self) -> Iterator[dict[str, Any]]:
        for photo, labels, scores in zip(self.photos, self.labels, self.scores, strict=True):
            yield {"source": name_of(photo), "labels": labels, "scores": scores.tolist()}

    def picture_options(self) -> dict[str, Any]:
        return {"size": CELL}

    def drawables(self) -> Iterator[Raster]:
        for photo, [label, *_], score in zip(self.photos, self.labels, self.scores, strict=True):
            yield as_raster(read_photo(photo, CELL), CELL, f"{label} {score[0]:.0%}")


@dataclass(frozen=True, repr=False)
class PhotoClassifier:
    model: Matcher
    labels: list[str]
    logits: Callable[[Floats], Floats]
    """From the photos' features."""

    def __repr__(self) -> str:
        return f"PhotoClassifier(labels={self.labels})"

    def predict(self, photos: Any) -> Classified:
        """A path, a folder, an image or a list of these."""
        # An open file can be read only once, and the sheet needs it again.
        every = [each.read() if hasattr(each, "read") else each for each in each_photo(photos)]
        logits = self.logits(self.model.embed(every, "photo"))
        order = np.argsort(-logits, axis=1, kind="stable")
        scores = torch.from_numpy(np.take_along_axis(logits, order, axis=1)).sigmoid().numpy()
        return Classified(np.array(self.labels, object)[order].tolist(), scores, every)
