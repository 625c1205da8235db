"""The Multi-Graph Transformer (Xu, Joshi and Bresson, 2021)."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from torch import nn

from sketchzoo import StrokeSeq
from sketchzoo.tasks import Model
from sketchzoo_mgt.layer import Layer
from sketchzoo_mgt.nodes import NodeNetwork
from sketchzoo_mgt.widening import widen


class MultiGraphTransformer(NodeNetwork):
    def make_layer(self) -> nn.Module:
        return Layer(3 * self.settings.width, self.settings.dropout)

    def tensors(self, view: StrokeSeq) -> dict[str, NDArray[Any]]:
        graph = view.graph("1-hop", "2-hop", "global")
        # The global graph is kept only for its joints, the nodes that have another neighbour.
        is_joint = (graph.edges["global"] >= 0).sum(axis=1) > 1
        links = graph.edges["global"][is_joint]
        return {
            **super().tensors(view),
            "one_hop": graph.edges["1-hop"],
            "two_hop": graph.edges["2-hop"],
            "joints": np.flatnonzero(is_joint),
            "links": np.where(links >= 0, is_joint.cumsum()[links] - 1, -1),
        }

    def start_from(self, other: Model) -> None:
        """A narrower MGT is widened, so that training starts from the very same function."""
        if not isinstance(other, MultiGraphTransformer) or other.settings == self.settings:
            super().start_from(other)
            return
        factor = self.times_wider(self.settings.width, other.settings.width)
        self.adopt(widen(other.state_dict(), factor))
