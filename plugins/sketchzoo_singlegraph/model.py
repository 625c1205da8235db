"""MGT's embedding and read-out, around layers that see one graph."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from torch import nn

from sketchzoo import StrokeSeq
from sketchzoo.sketch.ragged import Indices
from sketchzoo_mgt.nodes import NodeNetwork
from sketchzoo_singlegraph.layers import Convolution, FullAttention, GraphAttention


def union_graph(view: StrokeSeq) -> Indices:
    """[nodes, 7]: the 2-hop neighbours, and the global ones that are not among them, or -1."""
    edges = view.graph("2-hop", "global").edges
    near, far = edges["2-hop"], edges["global"][:, ::2]
    repeated = (far[:, :, None] == near[:, None]).any(axis=2)
    return np.concatenate([near, np.where(repeated, -1, far)], axis=1)


class GCN(NodeNetwork):
    def make_layer(self) -> nn.Module:
        return Convolution(3 * self.settings.width, self.settings.dropout)

    def tensors(self, view: StrokeSeq) -> dict[str, NDArray[Any]]:
        return {**super().tensors(view), "graph": union_graph(view)}


class GAT(GCN):
    def make_layer(self) -> nn.Module:
        return GraphAttention(3 * self.settings.width, self.settings.dropout)


class Transformer(NodeNetwork):
    def make_layer(self) -> nn.Module:
        return FullAttention(3 * self.settings.width, self.settings.dropout)

    def tensors(self, view: StrokeSeq) -> dict[str, NDArray[Any]]:
        _, real = view.padded()
        table = np.where(real, real.cumsum().reshape(real.shape) - 1, -1)
        return {**super().tensors(view), "table": table, "cells": np.flatnonzero(real)}
