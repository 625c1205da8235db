"""SFSegNet."""

import torch
from torch import Tensor, nn
from torch.nn.functional import pad

from sketchzoo.nn import PartHead, dense
from sketchzoo.tasks import Config
from sketchzoo_parsers.trunk import Trunk, read_at

GENTLY = 0.02


class SFSegNet(Trunk):
    def __init__(self, config: Config) -> None:
        super().__init__(config)
        width = self.settings.width
        # Each affine transform starts as the identity.
        self.affines = nn.Parameter(torch.zeros(len(self.lateral), width, 6))
        self.fuse = dense(width, 2 * width)
        self.head = PartHead(2 * width, self.part_counts)

    def forward(self, points: Tensor, starts: Tensor, picture: Tensor, category: Tensor) -> Tensor:
        """Reading a map at transformed points is the same as transforming the map."""
        fused, plane = [], pad(points, (0, 1), value=1)
        for features, affine in zip(self.stages(picture, category), self.affines, strict=True):
            change = GENTLY * (features.mean((2, 3)) @ affine).view(-1, 3, 2)
            fused.append(read_at(features, points + plane @ change))
        return self.head(self.fuse(torch.stack(fused).sum(0).relu()), category)
