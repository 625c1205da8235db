"""The two halves of SketchRNN's auto-encoder (Ha and Eck, 2018), for rows of one length."""

import torch
from torch import Tensor, nn


class SequenceEncoder(nn.Module):
    """A bidirectional LSTM, and a code made from its two last states."""

    def __init__(self, columns: int, hidden: int, code: int) -> None:
        super().__init__()
        self.lstm = nn.LSTM(columns, hidden, batch_first=True, bidirectional=True)
        self.code = nn.Linear(2 * hidden, code)

    def forward(self, rows: Tensor) -> tuple[Tensor, Tensor]:
        """[sketches, steps, columns] to the code, and the states, [sketches, steps, 2 × hidden]."""
        states, (last, _) = self.lstm(rows)
        return self.code(torch.cat([*last], dim=1)), states


class SequenceDecoder(nn.Module):
    """An LSTM that starts from a code, and reads it again with each row."""

    def __init__(self, columns: int, hidden: int, code: int) -> None:
        super().__init__()
        self.start = nn.Linear(code, 2 * hidden)
        self.lstm = nn.LSTM(columns + code, hidden, batch_first=True)

    def forward(self, rows: Tensor, code: Tensor, memory: list[Tensor] | None = None) -> Tensor:
        """[sketches, steps, hidden]. It goes on from `memory`, and leaves its last state there."""
        rows = torch.cat([rows, code[:, None].expand(-1, rows.shape[1], -1).to(rows)], dim=2)
        start = memory or self.start(code).tanh().chunk(2, dim=1)
        states, last = self.lstm(rows, tuple(each.to(rows)[None].contiguous() for each in start))
        if memory is not None:
            memory[:] = [each[0] for each in last]
        return states
