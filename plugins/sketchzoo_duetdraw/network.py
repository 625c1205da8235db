"""A Transformer that reads the class and the pen's steps so far, and says what comes next."""

import torch
from torch import Tensor, nn

from sketchzoo.nn import CausalBlocks, Memory, PenHead, StepEmbedding


class PenDecoder(CausalBlocks):
    def __init__(self, classes: int, length: int, width: int, layers: int, components: int) -> None:
        super().__init__(length, width, layers)
        self.embed = StepEmbedding(width)
        self.classes = nn.Parameter(0.1 * torch.randn(classes, layers * width))
        self.head = PenHead(width, components)

    def forward(self, rows: Tensor, category: Tensor, memory: Memory | None = None) -> Tensor:
        told = 3 * nn.functional.embedding(category, self.classes)
        return self.head(super().forward(self.embed(rows), told, memory))
