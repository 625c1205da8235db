"""Blocks that several methods share."""

from sketchzoo.nn.attention import neighbour_attention
from sketchzoo.nn.canvas import redraw
from sketchzoo.nn.derived import Derived
from sketchzoo.nn.drawing import Segments
from sketchzoo.nn.objective import Objective
from sketchzoo.nn.portable import Portable
from sketchzoo.nn.segments import segment_sum

__all__ = [
    "Derived",
    "Objective",
    "Portable",
    "Segments",
    "neighbour_attention",
    "redraw",
    "segment_sum",
]
