"""Blocks that several methods share."""

from sketchzoo.nn.attention import neighbour_attention
from sketchzoo.nn.derived import Derived
from sketchzoo.nn.objective import Objective
from sketchzoo.nn.segments import segment_sum

__all__ = ["Derived", "Objective", "neighbour_attention", "segment_sum"]
