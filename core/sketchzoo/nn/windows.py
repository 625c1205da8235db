"""The textual convolution (Kim, 2014) of a sequence of points."""

import torch
from torch import Tensor, nn
from torch.nn.functional import linear, pad

WIDTHS = range(2, 21, 2)


class Windows(nn.Module):
    """Filters of ten widths side by side, each with its strongest response anywhere."""

    def __init__(self, columns: int, filters: int) -> None:
        super().__init__()
        self.filters = nn.ModuleList(nn.Linear(columns * width, filters) for width in WIDTHS)
        self.outputs = filters * len(WIDTHS)

    def forward(self, rows: Tensor) -> Tensor:
        """[sketches, points, columns], with rows of zeros after each sketch, to one row each."""
        longest, columns = WIDTHS[-1], rows.shape[2]
        # The narrow filters are padded with zeros, so that one product applies them all.
        weights = [each.get_parameter("weight") for each in self.filters]
        weight = torch.cat([pad(each, (longest * columns - each.shape[1], 0)) for each in weights])
        bias = torch.cat([each.get_parameter("bias") for each in self.filters])
        windows = pad(rows, (0, 0, longest - 1, longest - 1)).flatten(1)
        responses = linear(windows.unfold(1, longest * columns, columns), weight)
        return (responses.max(dim=1).values + bias).relu()
