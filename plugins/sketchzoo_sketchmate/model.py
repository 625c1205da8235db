"""SketchMate (Xu et al., 2018)."""

from typing import Annotated, Any

import msgspec
import torch
from msgspec import Meta
from numpy.typing import NDArray
from torch import Tensor, nn

from sketchzoo import StrokeSeq, load
from sketchzoo.nn import dense
from sketchzoo.sketch import DrawnInput, SequenceInput
from sketchzoo.tasks import Bits, Config, Hasher, Model, PictureRecognizer, PictureSettings, Width
from sketchzoo_recurrent.model import Recurrent, RecurrentSettings


class MateInput(DrawnInput, frozen=True):
    points: SequenceInput = SequenceInput(max_points=48, moves=True)


class MateSettings(PictureSettings, frozen=True):
    pen: RecurrentSettings = RecurrentSettings(width=96, layers=2, head=384)
    pen_start: str | None = None
    """The registered recurrent recogniser that the pen branch starts from."""
    features: Width = 512
    lengths: Annotated[tuple[Bits, ...], Meta(min_length=1)] = (16, 24, 32, 64)


class SketchMate(PictureRecognizer, Hasher):
    settings: MateSettings
    preprocessing: MateInput

    def __init__(self, config: Config) -> None:
        super().__init__(config)
        s, labels = self.settings, len(self.labels)
        own = {"settings": s.pen, "preprocessing": self.preprocessing.points}
        self.pen = Recurrent(config.replace(**msgspec.to_builtins(own)))
        self.picture_head = nn.Linear(s.summary, labels)
        self.join = dense(s.summary + self.pen.get_parameter("head.1.weight").shape[1], s.features)
        self.head = nn.Linear(s.features, labels)
        nn.init.zeros_(self.head.weight)
        self.words = nn.Parameter(torch.randn(labels, self.dimensions))
        """The code layer: a row for each class."""

    @property
    def lengths(self) -> tuple[int, ...]:
        return self.settings.lengths

    def start_from(self, other: Model) -> None:
        if isinstance(other, SketchMate):
            super().start_from(other)
            return
        self.adopt(
            {k: v for k, v in other.state_dict().items() if k.startswith(("picture", "summ"))}
        )
        if self.settings.pen_start:
            self.pen.start_from(load(f"zoo:{self.settings.pen_start}"))

    def tensors(self, view: StrokeSeq) -> dict[str, NDArray[Any]]:
        return {**super().tensors(view), **self.pen.tensors(self.preprocessing.points(view))}

    def forward(self, picture: Tensor, rows: Tensor) -> Tensor:
        """A picture, and the pen's points as `SequenceInput.rows` gives them, to logits."""
        seen, followed = self.look(picture), self.pen.follow(rows)
        alone = self.picture_head(seen) + self.pen.head(followed)
        return alone / 2 + self.head(self.join(torch.cat([seen, followed], dim=1)))

    def encode(self, **inputs: Tensor) -> Tensor:
        """From −1 to 1, where the paper's sigmoid runs from 0 to 1."""
        chances = self(**inputs).float().softmax(dim=1)
        with torch.autocast(chances.device.type, enabled=False):
            return (chances @ self.words).tanh()
