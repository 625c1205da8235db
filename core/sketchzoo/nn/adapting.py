"""Small layers that adapt features which are good already."""

from torch import Tensor, nn


class Adapter(nn.Sequential):
    """Adds a correction, which starts at zero."""

    def __init__(self, width: int, hidden: int, dropout: float = 0.0) -> None:
        last = nn.Linear(hidden, width, bias=False)
        nn.init.zeros_(last.weight)
        super().__init__(nn.Dropout(dropout), nn.Linear(width, hidden), nn.GELU(), last)

    def forward(self, x: Tensor) -> Tensor:
        return x + super().forward(x)


class SpatialAttention(nn.Sequential):
    """Each cell of a map is added to itself, as far as a softmax over the cells favours it."""

    def __init__(self, width: int, hidden: int) -> None:
        super().__init__(nn.Linear(width, hidden), nn.ReLU(), nn.Linear(hidden, 1, bias=False))

    def forward(self, cells: Tensor) -> Tensor:
        """[pictures, cells, width]. An even mask doubles every cell, however many there are."""
        return cells * (1 + cells.shape[1] * super().forward(cells).softmax(dim=1))
