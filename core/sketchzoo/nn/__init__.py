"""Blocks that several methods share."""

from sketchzoo.nn.attention import neighbour_attention
from sketchzoo.nn.canvas import redraw
from sketchzoo.nn.derived import Derived
from sketchzoo.nn.drawing import Segments
from sketchzoo.nn.mixture import MixtureHead
from sketchzoo.nn.neighbours import neighbour_sum
from sketchzoo.nn.objective import Objective
from sketchzoo.nn.parts import PartHead
from sketchzoo.nn.picture import PictureEncoder, convolution, dense, flat, patches
from sketchzoo.nn.pieces import PieceEmbedding, moves, over_strokes, stroke_spans
from sketchzoo.nn.portable import Portable
from sketchzoo.nn.recurrent import SequenceDecoder, SequenceEncoder
from sketchzoo.nn.segments import segment_reduce, segment_sum
from sketchzoo.nn.widening import widened
from sketchzoo.nn.windows import Windows

__all__ = [
    "Derived",
    "MixtureHead",
    "Objective",
    "PartHead",
    "PictureEncoder",
    "PieceEmbedding",
    "Portable",
    "Segments",
    "SequenceDecoder",
    "SequenceEncoder",
    "Windows",
    "convolution",
    "dense",
    "flat",
    "moves",
    "neighbour_attention",
    "neighbour_sum",
    "over_strokes",
    "patches",
    "redraw",
    "segment_reduce",
    "segment_sum",
    "stroke_spans",
    "widened",
]
