"""The three sketch types, their geometry, and reading and writing them. Nothing here uses torch."""

from sketchzoo.sketch.arrays import MIN_SIDE
from sketchzoo.sketch.batch import Batch, Names
from sketchzoo.sketch.graph import SketchGraph
from sketchzoo.sketch.opening import files
from sketchzoo.sketch.preprocessing import (
    DrawnInput,
    Preprocessing,
    RasterInput,
    SequenceInput,
    StrokeInput,
)
from sketchzoo.sketch.raster import Raster
from sketchzoo.sketch.reading import Chunk, Sketches, chunks, locate, merge, read, traced
from sketchzoo.sketch.spreading import SpreadInput
from sketchzoo.sketch.steps import StepInput
from sketchzoo.sketch.strokes import OPTIONAL, StrokeSeq
from sketchzoo.sketch.writing import write

__all__ = [
    "MIN_SIDE",
    "OPTIONAL",
    "Batch",
    "Chunk",
    "DrawnInput",
    "Names",
    "Preprocessing",
    "Raster",
    "RasterInput",
    "SequenceInput",
    "SketchGraph",
    "Sketches",
    "SpreadInput",
    "StepInput",
    "StrokeInput",
    "StrokeSeq",
    "chunks",
    "files",
    "locate",
    "merge",
    "read",
    "traced",
    "write",
]
