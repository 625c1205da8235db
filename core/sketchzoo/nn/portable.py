"""A model as one graph of tensors, which other runtimes can run."""

from collections.abc import Mapping
from typing import Any

from numpy.typing import NDArray
from torch import Tensor, nn

from sketchzoo.sketch import StrokeSeq


class Portable(nn.Module):
    """Gives a recogniser's probabilities. This plain form leaves preprocessing to its caller."""

    def __init__(self, model: Any) -> None:
        super().__init__()
        self.model = model

    def tensors(self, sketches: StrokeSeq) -> Mapping[str, NDArray[Any] | Tensor]:
        """The named inputs of `forward` for these sketches."""
        return self.model.tensors(self.model.view(sketches))

    def forward(self, inputs: Mapping[str, Tensor]) -> Tensor:
        return self.model(**inputs).softmax(dim=1)
