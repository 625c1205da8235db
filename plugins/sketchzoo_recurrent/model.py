"""Stacked LSTM or GRU layers over the pen's points."""

from typing import Any, Literal

from numpy.typing import NDArray
from torch import Tensor, nn

from sketchzoo import StrokeSeq
from sketchzoo.sketch import SequenceInput
from sketchzoo.tasks import Config, Depth, Dropout, Recognizer, Settings, Width


class RecurrentSettings(Settings, frozen=True):
    cell: Literal["gru", "lstm"] = "gru"
    both_ways: bool = True
    width: Width = 256
    """The size of the state, in each direction."""
    layers: Depth = 5
    head: Width = 256
    dropout: Dropout = 0.0


class Recurrent(Recognizer):
    settings: RecurrentSettings
    preprocessing: SequenceInput

    def __init__(self, config: Config) -> None:
        super().__init__(config)
        s = self.settings
        self.layers = {"gru": nn.GRU, "lstm": nn.LSTM}[s.cell](
            self.preprocessing.columns,
            s.width,
            s.layers,
            batch_first=True,
            dropout=s.dropout,
            bidirectional=s.both_ways,
        )
        self.head = nn.Sequential(
            *(nn.Dropout(s.dropout), nn.Linear(s.width * (1 + s.both_ways), s.head), nn.ReLU()),
            *(nn.Dropout(s.dropout), nn.Linear(s.head, s.head), nn.ReLU()),
            nn.Linear(s.head, len(self.labels)),
        )

    def tensors(self, view: StrokeSeq) -> dict[str, NDArray[Any]]:
        return {"rows": self.preprocessing.rows(view)}

    def forward(self, rows: Tensor) -> Tensor:
        """[sketches, points, columns], as `SequenceInput.rows` gives them, to logits."""
        return self.head(self.follow(rows))

    def follow(self, rows: Tensor) -> Tensor:
        """The mean of the states at the points."""
        real = rows[..., 2:4].sum(dim=2, keepdim=True)
        return (self.layers(rows)[0] * real).sum(dim=1) / real.sum(dim=1)
