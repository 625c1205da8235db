"""SPFusionNet."""

import torch
from torch import Tensor, nn
from torch.nn.functional import interpolate

from sketchzoo.nn import PartHead, convolution, dense
from sketchzoo.tasks import Config
from sketchzoo_parsers.trunk import Trunk, read_at


class SPFusionNet(Trunk):
    def __init__(self, config: Config) -> None:
        super().__init__(config)
        width = self.settings.width
        self.decode = convolution(width, width)
        self.each_point = nn.Sequential(nn.Linear(2, width), nn.ReLU(), dense(width, width))
        self.with_all = dense(2 * width, width)
        self.fuse = convolution(width, width)
        self.join = dense(2 * width, 2 * width)
        self.head = PartHead(2 * width, self.part_counts)

    def forward(self, points: Tensor, starts: Tensor, picture: Tensor, category: Tensor) -> Tensor:
        fine, middle, coarse = self.stages(picture, category)
        middle = self.decode(middle + interpolate(coarse, scale_factor=2)).relu()
        seen = fine + interpolate(middle, scale_factor=2)
        own = self.each_point(3 * points)
        cloud = self.with_all(torch.cat([own, own.amax(1, keepdim=True).expand_as(own)], dim=2))
        fused = self.fuse(seen + _on_grid(cloud, points, seen.shape[2]).to(seen)).relu()
        return self.head(self.join(torch.cat([read_at(fused, points), cloud], dim=2)), category)


def _on_grid(features: Tensor, points: Tensor, side: int) -> Tensor:
    """The mean of the points in each cell, as a map."""
    sketches, _, width = features.shape
    # The offset keeps the middle of the picture, where points often lie, off the edge of a cell.
    x, y = ((points + 1) * (side / 2) + 0.01).long().clamp(0, side - 1).unbind(2)
    cell = ((torch.arange(sketches).to(x)[:, None] * side + y) * side + x).flatten()
    grid = points.new_zeros(sketches * side * side, width)
    grid = grid.index_add(0, cell, features.flatten(0, 1).float())
    counts = cell.bincount(minlength=len(grid)).clamp(min=1)
    return (grid / counts[:, None]).view(sketches, side, side, width).permute(0, 3, 1, 2)
