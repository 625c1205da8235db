"""The last layer of a segmenter."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

ABSENT = -1e4


class PartHead(nn.Linear):
    """A linear layer for each category, with as many outputs as that has parts."""

    def __init__(self, width: int, counts: Sequence[int]) -> None:
        super().__init__(width, len(counts) * max(counts))
        self.counts = tuple(counts)

    def forward(self, features: Tensor, category: Tensor) -> Tensor:  # type: ignore[override]
        """[sketches, places, width] to logits, which are very low past a category's own parts."""
        weight = self.weight.unflatten(0, (len(self.counts), -1)).index_select(0, category)
        bias = self.bias.view(len(self.counts), -1).index_select(0, category)
        counts = category.new_tensor(self.counts)[category, None]
        absent = torch.arange(bias.shape[1]).to(counts) >= counts
        return (features @ weight.mT).float() + bias.masked_fill(absent, ABSENT)[:, None]
