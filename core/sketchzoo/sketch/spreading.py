"""A set number of points for each sketch, spread along its strokes, and the way back from them."""

from typing import Annotated

import numpy as np
from msgspec import Meta

from sketchzoo.sketch import ragged
from sketchzoo.sketch.preprocessing import Preprocessing
from sketchzoo.sketch.ragged import Indices, Mask
from sketchzoo.sketch.raster import Raster
from sketchzoo.sketch.resampling import resample_to
from sketchzoo.sketch.strokes import StrokeSeq

MOST_DOUBLINGS = 3
GRID = 256
# Rounding at one half would put two strokes of the same length on a knife's edge.
ROUNDING = 0.4871


class SpreadInput(Preprocessing, frozen=True):
    """Strokes centred in the unit square, each cut into whole pieces of `run` even points.

    A sketch has `pieces` of them, or up to eight times as many if its strokes need that. Beyond
    that, its shortest strokes are left out. A picture is traced first.
    """

    pieces: Annotated[int, Meta(ge=2, le=512)] = 128
    run: Annotated[int, Meta(ge=2, le=32)] = 2

    def __call__(self, sketches: StrokeSeq | Raster) -> StrokeSeq:
        unit = sketches.trace().normalize()
        return self._spread(unit, self._kept(unit))

    def locate(self, sketches: StrokeSeq, view: StrokeSeq) -> Indices:
        """[points]: the point of `view` that stands for each point of the sketches it came from.

        A stroke that was left out borrows from the nearest one.
        """
        from sketchzoo.sketch.painting import nearest_point

        unit = sketches.normalize()
        kept, stroke = self._kept(unit), unit.stroke_of_point
        travelled = unit.segment_lengths().cumsum()
        along = travelled - travelled[unit.stroke_offsets[:-1]][stroke]
        along /= unit.stroke_lengths().clip(1e-12)[stroke]
        own = (kept.cumsum() - 1)[stroke]
        first, last = view.stroke_offsets[own], view.stroke_offsets[own + 1] - 1
        found = first + (along.clip(0, 1) * (last - first) + ROUNDING).astype(np.int64)
        for sketch in np.unique(unit.sketch_of_stroke[~kept]):
            start, stop = view.point_offsets[sketch : sketch + 2]
            nearest = nearest_point(view.points[start:stop] * GRID, (GRID + 1, GRID + 1))
            lost = np.arange(*unit.point_offsets[sketch : sketch + 2])
            lost = lost[~kept[stroke[lost]]]
            x, y = (unit.points[unit.stroke_offsets[stroke[lost]]] * GRID).astype(int).T
            found[lost] = start + nearest[y, x]
        return found

    def _kept(self, unit: StrokeSeq) -> Mask:
        """[strokes]"""
        order = np.lexsort((-unit.stroke_lengths().astype(np.float16), unit.sketch_of_stroke))
        kept = np.empty(len(order), bool)
        kept[order] = ragged.positions(unit.sketch_offsets) < self.pieces << MOST_DOUBLINGS
        return kept

    def _spread(self, unit: StrokeSeq, kept: Mask) -> StrokeSeq:
        """Each stroke has one piece, and a share of the rest by its length."""
        unit = unit if kept.all() else unit.keep_points(kept[unit.stroke_of_point])
        offsets, owner = unit.sketch_offsets, unit.sketch_of_stroke
        strokes = np.diff(offsets)
        spare = self.pieces * 2 ** np.ceil(np.log2(strokes / self.pieces).clip(0)) - strokes
        lengths = unit.stroke_lengths() + 1e-6
        shares = lengths * (spare / np.add.reduceat(lengths, offsets[:-1]))[owner]
        extra = np.diff((shares.cumsum() + ROUNDING).astype(np.int64), prepend=0)
        return resample_to(unit, (1 + extra) * self.run)
