"""Blocks that several methods share."""

from sketchzoo.nn.adapting import Adapter, SpatialAttention
from sketchzoo.nn.adversarial import Attempt, Contest, Critic, fooling, gram, telling
from sketchzoo.nn.attention import neighbour_attention
from sketchzoo.nn.canvas import redraw
from sketchzoo.nn.derived import Derived
from sketchzoo.nn.drawing import Segments
from sketchzoo.nn.mixture import MixtureHead, PenHead
from sketchzoo.nn.neighbours import neighbour_sum
from sketchzoo.nn.objective import Objective
from sketchzoo.nn.parts import PartHead
from sketchzoo.nn.picture import PictureDecoder, PictureEncoder, convolution, dense, flat, patches
from sketchzoo.nn.pieces import PieceEmbedding, moves, over_strokes, stroke_spans
from sketchzoo.nn.portable import Portable
from sketchzoo.nn.ranking import contrastive, listwise, quadruplet, squared_distances, triplet
from sketchzoo.nn.recurrent import SequenceDecoder, SequenceEncoder
from sketchzoo.nn.segments import segment_reduce, segment_sum
from sketchzoo.nn.stepping import StepEmbedding
from sketchzoo.nn.towers import Sharing, Towers
from sketchzoo.nn.transformer import HEAD_WIDTH, Block, BlockWidth, CausalBlocks, padding_bias
from sketchzoo.nn.unet import UNet
from sketchzoo.nn.unrolling import Memory
from sketchzoo.nn.warping import aligning, bent
from sketchzoo.nn.whitening import Whitening, class_means, evening, moving
from sketchzoo.nn.widening import widened
from sketchzoo.nn.windows import Windows
from sketchzoo.nn.words import WORDS, word_vectors

__all__ = [
    "HEAD_WIDTH",
    "WORDS",
    "Adapter",
    "Attempt",
    "Block",
    "BlockWidth",
    "CausalBlocks",
    "Contest",
    "Critic",
    "Derived",
    "Memory",
    "MixtureHead",
    "Objective",
    "PartHead",
    "PenHead",
    "PictureDecoder",
    "PictureEncoder",
    "PieceEmbedding",
    "Portable",
    "Segments",
    "SequenceDecoder",
    "SequenceEncoder",
    "Sharing",
    "SpatialAttention",
    "StepEmbedding",
    "Towers",
    "UNet",
    "Whitening",
    "Windows",
    "aligning",
    "bent",
    "class_means",
    "contrastive",
    "convolution",
    "dense",
    "evening",
    "flat",
    "fooling",
    "gram",
    "listwise",
    "moves",
    "moving",
    "neighbour_attention",
    "neighbour_sum",
    "over_strokes",
    "padding_bias",
    "patches",
    "quadruplet",
    "redraw",
    "segment_reduce",
    "segment_sum",
    "squared_distances",
    "stroke_spans",
    "telling",
    "triplet",
    "widened",
    "word_vectors",
]
