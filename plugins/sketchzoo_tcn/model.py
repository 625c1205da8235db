"""Parallel windows over the pen's points, and one hidden layer."""

from typing import Any

from numpy.typing import NDArray
from torch import Tensor, nn

from sketchzoo import StrokeSeq
from sketchzoo.nn import Windows
from sketchzoo.sketch import SequenceInput
from sketchzoo.tasks import Config, Recognizer, Settings, Width


class TCNSettings(Settings, frozen=True):
    filters: Width = 32
    """How many there are of each width."""
    hidden: Width = 4096


class TCN(Recognizer):
    settings: TCNSettings
    preprocessing: SequenceInput

    def __init__(self, config: Config) -> None:
        super().__init__(config)
        hidden = self.settings.hidden
        self.windows = Windows(self.preprocessing.columns, self.settings.filters)
        self.head = nn.Sequential(
            *(nn.Linear(self.windows.outputs, hidden), nn.BatchNorm1d(hidden), nn.ReLU()),
            nn.Linear(hidden, len(self.labels)),
        )

    def tensors(self, view: StrokeSeq) -> dict[str, NDArray[Any]]:
        return {"rows": self.preprocessing.rows(view)}

    def forward(self, rows: Tensor) -> Tensor:
        """[sketches, points, columns], as `SequenceInput.rows` gives them, to logits."""
        return self.head(self.windows(rows))
