"""A tower for sketches and one for photos, which share all, some or none of their weights."""

import copy
from typing import Literal

from torch import Tensor, nn

Sharing = Literal["siamese", "semi-heterogeneous", "heterogeneous"]


class Towers(nn.Module):
    """Semi-heterogeneous towers have their own early layers, and share the deep ones.

    Layers that are not shared start alike, so the two sides begin in one space.
    """

    def __init__(self, early: nn.Module, deep: nn.Module, sharing: Sharing) -> None:
        super().__init__()
        self.early = nn.ModuleList([early, *[copy.deepcopy(early)] * (sharing != "siamese")])
        self.deep = nn.ModuleList([deep, *[copy.deepcopy(deep)] * (sharing == "heterogeneous")])

    def forward(self, x: Tensor, photo: bool) -> Tensor:
        side = -1 if photo else 0
        return self.deep[side](self.early[side](x))
