"""Blocks that several methods share."""

from sketchzoo.nn.attention import neighbour_attention
from sketchzoo.nn.canvas import redraw
from sketchzoo.nn.derived import Derived
from sketchzoo.nn.drawing import Segments
from sketchzoo.nn.neighbours import neighbour_sum
from sketchzoo.nn.objective import Objective
from sketchzoo.nn.picture import PictureEncoder, dense, flat, patches
from sketchzoo.nn.portable import Portable
from sketchzoo.nn.segments import segment_sum
from sketchzoo.nn.widening import widened
from sketchzoo.nn.windows import Windows

__all__ = [
    "Derived",
    "Objective",
    "PictureEncoder",
    "Portable",
    "Segments",
    "Windows",
    "dense",
    "flat",
    "neighbour_attention",
    "neighbour_sum",
    "patches",
    "redraw",
    "segment_sum",
    "widened",
]
