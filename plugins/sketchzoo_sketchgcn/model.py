"""SketchGCN's two branches and its mixed pooling."""

import torch
from torch import Tensor, nn
from torch.nn.functional import embedding

from sketchzoo.nn import PartHead, segment_reduce, stroke_spans
from sketchzoo.tasks import Config, PartSettings, Segmenter, Width
from sketchzoo_sketchgcn.edges import EdgeConv, along_strokes, dilated_nearest

DILATIONS = (1, 4, 8, 16)


class GCNSettings(PartSettings, frozen=True):
    width: Width = 32
    neighbours: Width = 8


class Branch(nn.ModuleList):
    """Four convolutions, the last three residual. With `nearest`, each adds edges of its own."""

    def __init__(self, width: int, categories: int, nearest: int) -> None:
        super().__init__(EdgeConv(inputs, width, categories) for inputs in (2, width, width, width))
        self.nearest = nearest

    def forward(self, h: Tensor, strokes: Tensor, category: Tensor) -> Tensor:
        outputs: list[Tensor] = []
        for layer, dilation in zip(self, DILATIONS, strict=True):
            edges = strokes
            if self.nearest:
                edges = torch.cat([strokes, dilated_nearest(h, self.nearest, dilation)], dim=1)
            if outputs:
                h = h + layer(h, edges, category)
            else:
                with torch.autocast(h.device.type, enabled=False):  # bfloat16 blurs coordinates
                    h = layer(h, edges, category)
                if torch.is_autocast_enabled(h.device.type):
                    h = h.to(torch.get_autocast_dtype(h.device.type))
            outputs.append(h)
        return torch.cat(outputs, dim=2)


def dense(inputs: int, outputs: int) -> nn.Sequential:
    return nn.Sequential(
        nn.Linear(inputs, outputs, bias=False), nn.BatchNorm1d(outputs), nn.ReLU(inplace=True)
    )


class SketchGCN(Segmenter):
    settings: GCNSettings
    batch_size = 16

    def __init__(self, config: Config) -> None:
        super().__init__(config)
        w, categories = self.settings.width, len(self.labels)
        self.static = Branch(w, categories, 0)
        self.dynamic = Branch(w, categories, self.settings.neighbours)
        self.for_stroke, self.for_sketch = dense(4 * w, 4 * w), dense(4 * w, 4 * w)
        # One layer on the joined features of point, stroke and sketch, as the sum of three.
        self.join = nn.ModuleList(nn.Linear(4 * w, 4 * w, bias=False) for _ in range(3))
        self.hidden = nn.Sequential(
            nn.BatchNorm1d(4 * w), nn.ReLU(inplace=True), dense(4 * w, 2 * w)
        )
        self.head = PartHead(2 * w, self.part_counts)

    def forward(self, points: Tensor, starts: Tensor, category: Tensor) -> Tensor:
        edges, shape = along_strokes(starts), (*starts.shape, -1)
        offsets, stroke = stroke_spans(starts)
        dynamic = self.dynamic(points, edges, category).flatten(0, 1)
        of_points = self.join[0](self.static(points, edges, category))
        of_strokes = self.join[1](segment_reduce(self.for_stroke(dynamic), offsets, "max"))
        of_sketches = self.join[2](self.for_sketch(dynamic).view(shape).amax(1, keepdim=True))
        joined = of_points + of_sketches + embedding(stroke, of_strokes.float()).to(of_points)
        return self.head(self.hidden(joined.flatten(0, 1)).view(shape), category)
