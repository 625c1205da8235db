"""`Curves`: sketches as chains of lines and cubic Bézier curves."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from sketchzoo.files import PathLike
from sketchzoo.sketch import StrokeSeq, ragged
from sketchzoo.sketch.showing import Showable
from sketchzoo_curves import svg
from sketchzoo_curves.cubics import SAMPLES, weights

ANCHOR, HANDLE = 0, 1


@dataclass(frozen=True, repr=False)
class Curves(Showable):
    """An SVG file keeps the curves. Every other format gets `strokes`."""

    control: StrokeSeq
    """The control points of each stroke. Their `part` is 0 for an anchor, which the stroke passes
    through, and 1 for a handle. A cubic has two handles between its anchors, and a line none."""

    def __len__(self) -> int:
        return len(self.control)

    def __getitem__(self, index: Any) -> Curves:
        return Curves(self.control[index])

    def __repr__(self) -> str:
        cubics, strokes = int(self._handles.sum()) // 2, self.control.count("stroke")
        lines = self.control.count("point") - strokes - 3 * cubics
        return f"Curves(sketches={len(self)}, {strokes=}, {lines=}, {cubics=})"

    @property
    def _handles(self) -> ragged.Mask:
        return np.asarray(self.control.part) == HANDLE

    @property
    def strokes(self) -> StrokeSeq:
        """The same lines as plain points."""
        control, handles = self.control, self._handles
        counts = np.where(handles, 0, np.where(np.roll(handles, 1), SAMPLES - 1, 1))
        offsets = ragged.offsets_of(counts)
        ends = ragged.owners(offsets)
        shares = weights((ragged.positions(offsets) + 1) / counts[ends])
        cubics = control.points.take(ends[:, None] + np.arange(-3, 1), axis=0, mode="clip")
        return control.replace(
            points=np.einsum("pc,pcx->px", shares, cubics),
            stroke_offsets=offsets[control.stroke_offsets],
            part=None,
        )

    def drawable(self) -> StrokeSeq:
        return self.strokes

    def paths(self) -> list[str]:
        """Each stroke as SVG's path data."""
        return svg.paths(self.control, self._handles)

    def save(self, path: PathLike, **options: Any) -> None:
        if Path(path).suffix.lower() == ".svg" and len(self):
            svg.write(self.strokes, self.paths(), path, **options)
        else:
            super().save(path, **options)
