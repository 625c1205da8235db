"""Parsing: which part does each pixel of a picture belong to?"""

from typing import TYPE_CHECKING, Any

import numpy as np

from sketchzoo.hub.model import Observations
from sketchzoo.sketch import Raster, StrokeSeq, painting, rendering
from sketchzoo.sketch.ragged import Mask
from sketchzoo.sketch.tracing import FAINTEST
from sketchzoo.tasks.parts import Parsing, Segmentation
from sketchzoo.tasks.segmentation import Category, Segmenter

if TYPE_CHECKING:
    from sketchzoo.datasets import Dataset

SIZE, PEN = 256, 3.0
"""Strokes are parsed on a picture of this size."""


class Parser(Segmenter):
    """A segmenter that needs neither strokes nor their order, so pictures suit it as well."""

    validated_on = 256

    def parse(self, source: Any, category: Category = None) -> Parsing:
        """The part of each pixel of the ink, and of the regions that the ink encloses."""
        inks: list[Mask] = []

        def lines(sketches: StrokeSeq | Raster) -> StrokeSeq:
            strokes, pictures = _on_pictures(sketches)
            inks.extend(_ink(pictures))
            return strokes

        found = Segmentation.concat(list(self._each(self.given(source, lines), category)))
        nearest = [
            painting.nearest_part(s, ink.shape) for s, ink in zip(found.strokes, inks, strict=True)
        ]
        return Parsing.of(
            found,
            ink=[np.where(ink, parts, -1) for parts, ink in zip(nearest, inks, strict=True)],
            regions=[*map(painting.fill, nearest, inks, strict=True)],
        )

    def observe(self, examples: Dataset) -> Observations:
        """The share of the ink's pixels that are right. The model is given only the picture."""
        sketches, category = self.labelled(examples)
        shares = []
        if len(sketches):
            placed = rendering.place(sketches, SIZE, PEN)
            pictures = placed.render(SIZE, PEN, fit=False)
            found = self.segment(_lines(pictures), [self.labels[index] for index in category])
            for true, guessed, ink in zip(placed, found.strokes, _ink(pictures), strict=True):
                truth, guess = (painting.nearest_part(s, ink.shape)[ink] for s in (true, guessed))
                shares.append((truth == guess).sum() / max((truth >= 0).sum(), 1))
        return {"ink pixels": np.array(shares)}


def _on_pictures(sketches: StrokeSeq | Raster) -> tuple[StrokeSeq, Raster]:
    if isinstance(sketches, Raster):
        return _lines(sketches), sketches
    placed = rendering.place(sketches, SIZE, PEN)
    return placed.resample(2), placed.render(SIZE, PEN, fit=False)


def _lines(pictures: Raster) -> StrokeSeq:
    """Traced lines have few points, and a part may end between two of them."""
    return pictures.trace().resample(2 * max(pictures.pixels.shape[2:]) / SIZE)


def _ink(pictures: Raster) -> Mask:
    ink = pictures.pixels.max(axis=1)
    return ink > FAINTEST * ink.max(axis=(1, 2), keepdims=True)
