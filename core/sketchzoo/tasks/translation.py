"""Translation: from one picture to another, which may be a photo or strokes."""

from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch.nn.functional import adaptive_avg_pool2d

from sketchzoo.hub.model import Model
from sketchzoo.sketch import Raster, Sketches, merge

THUMBNAIL = 4


class Translator(Model):
    """A model whose preprocessing gives pictures, which may differ in size."""

    def translated(self, view: Raster) -> Raster:
        """The result for a preprocessed batch."""
        with self.answering(len(view)):
            return view.replace(pixels=self(**self.inputs(view)).float().cpu().numpy())

    def translate(self, source: Any) -> Sketches:
        """A picture for each sketch: one `Raster` if they have one size, and otherwise a list."""
        return merge(self._translations(source))

    def view(self, source: Any) -> Any:
        return merge([chunk.sketches for chunk in self.views(source)])

    def answer(self, source: Any) -> NDArray[np.float32]:
        made: Any = self.translate(source)
        pictures = [
            torch.from_numpy(x.pixels) for x in (made if isinstance(made, list) else [made])
        ]
        return torch.cat([adaptive_avg_pool2d(x, THUMBNAIL).flatten(1) for x in pictures]).numpy()

    def _translations(self, source: Any) -> list[Raster]:
        views: list[Any] = []
        for chunk in self.views(source):
            view: Any = chunk.sketches
            with chunk.located():
                starts = range(0, len(view), self.batch_size)
                views += [self.translated(view[at : at + self.batch_size]) for at in starts]
        return views
