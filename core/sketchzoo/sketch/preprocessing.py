"""What a model does to any drawing before its network sees it. It is stored with the weights."""

from typing import Annotated, Any

import numpy as np
from msgspec import Meta, Struct

from sketchzoo.sketch.batch import Batch
from sketchzoo.sketch.ragged import Floats
from sketchzoo.sketch.raster import Raster
from sketchzoo.sketch.sequences import pad
from sketchzoo.sketch.strokes import StrokeSeq


class Preprocessing(Struct, frozen=True, forbid_unknown_fields=True):
    """Turns strokes or pictures, as they came, into batches that can be concatenated."""

    def __call__(self, sketches: StrokeSeq | Raster) -> Batch:
        raise NotImplementedError

    def shown(self, view: Any) -> Batch:
        """For the eye: the view, or the picture that the network draws of it."""
        return view


class StrokeInput(Preprocessing, frozen=True):
    """Strokes centred in a square and simplified. A picture is traced first."""

    size: Annotated[float, Meta(gt=0, le=1e6)] = 255.0
    tolerance: Annotated[float, Meta(ge=0, le=1e6)] = 2.0
    max_points: Annotated[int, Meta(ge=2, le=100_000)] = 100

    def __call__(self, sketches: StrokeSeq | Raster) -> StrokeSeq:
        return sketches.trace().normalize(self.size).simplify(self.tolerance, self.max_points)


class SequenceInput(StrokeInput, frozen=True):
    """`StrokeInput` for networks that read a table with a row for each point."""

    max_points: Annotated[int, Meta(ge=2, le=4096)] = 100
    moves: bool = False
    """Whether a row also holds the pen's move to its point."""

    @property
    def columns(self) -> int:
        return 6 if self.moves else 4

    def rows(self, view: StrokeSeq) -> Floats:
        """[sketches, max_points, columns]. Rows of zeros follow each sketch.

        The columns are x and y from -1 to 1, "the stroke goes on", "it ends", and the move.
        """
        xy, ends = view.points * np.float32(2 / self.size) - 1, view.stroke_ends
        moves = np.diff(xy, axis=0, prepend=xy[:1])
        moves[view.point_offsets[:-1]] = 0
        # Most moves are short, so the scale favours those.
        moves /= np.sqrt(np.hypot(*moves.T) / 4 + 0.01)[:, None]
        table = np.column_stack([xy, ~ends, ends, moves])
        return pad(view, table[:, : self.columns], self.max_points)[0]


class DrawnInput(Preprocessing, frozen=True):
    """Strokes centred in the unit square, for a model that draws them itself.

    A picture is traced first.
    """

    size: Annotated[int, Meta(ge=16, le=512, multiple_of=16)] = 64
    pen: Annotated[float, Meta(gt=0, le=16)] = 1.25
    """The side of the picture and the width of its lines, in pixels."""

    def __call__(self, sketches: StrokeSeq | Raster) -> StrokeSeq:
        return sketches.trace().normalize()

    def shown(self, view: StrokeSeq) -> Raster:
        return view.render(self.size, self.pen)


class RasterInput(Preprocessing, frozen=True):
    """Strokes drawn with one pen, centred on a square of pixels.

    A picture is traced and drawn again, which is what makes its own pen and place irrelevant.
    """

    size: Annotated[int, Meta(ge=8, le=4096)] = 64
    pen: Annotated[float, Meta(gt=0, le=4096)] = 1.5

    def __call__(self, sketches: StrokeSeq | Raster) -> Raster:
        return sketches.trace().render(self.size, self.pen)
