"""The three sketch types, their geometry, and reading and writing them. Nothing here uses torch."""

from sketchzoo.sketch.batch import Batch
from sketchzoo.sketch.graph import SketchGraph
from sketchzoo.sketch.opening import files
from sketchzoo.sketch.preprocessing import Preprocessing, RasterInput, StrokeInput
from sketchzoo.sketch.raster import Raster
from sketchzoo.sketch.reading import Chunk, Sketches, chunks, read
from sketchzoo.sketch.strokes import StrokeSeq
from sketchzoo.sketch.writing import write

__all__ = [
    "Batch",
    "Chunk",
    "Preprocessing",
    "Raster",
    "RasterInput",
    "SketchGraph",
    "Sketches",
    "StrokeInput",
    "StrokeSeq",
    "chunks",
    "files",
    "read",
    "write",
]
