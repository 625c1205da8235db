"""What a model does to any drawing before its network sees it. It is stored with the weights."""

from typing import Annotated

from msgspec import Meta, Struct

from sketchzoo.sketch.batch import Batch
from sketchzoo.sketch.raster import Raster
from sketchzoo.sketch.strokes import StrokeSeq


class Preprocessing(Struct, frozen=True, forbid_unknown_fields=True):
    """Turns strokes or pictures, as they came, into batches that can be concatenated."""

    def __call__(self, sketches: StrokeSeq | Raster) -> Batch:
        raise NotImplementedError


class StrokeInput(Preprocessing, frozen=True):
    """Strokes centred in a square and simplified. A picture is traced first."""

    size: Annotated[float, Meta(gt=0, le=1e6)] = 255.0
    tolerance: Annotated[float, Meta(ge=0, le=1e6)] = 2.0
    max_points: Annotated[int, Meta(ge=2, le=100_000)] = 100

    def __call__(self, sketches: StrokeSeq | Raster) -> StrokeSeq:
        return sketches.trace().normalize(self.size).simplify(self.tolerance, self.max_points)


class RasterInput(Preprocessing, frozen=True):
    """Strokes drawn with one pen, centred on a square of pixels.

    A picture is traced and drawn again, which is what makes its own pen and place irrelevant.
    """

    size: Annotated[int, Meta(ge=8, le=4096)] = 64
    pen: Annotated[float, Meta(gt=0, le=4096)] = 1.5

    def __call__(self, sketches: StrokeSeq | Raster) -> Raster:
        return sketches.trace().render(self.size, self.pen)
