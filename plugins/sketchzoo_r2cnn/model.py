"""Sketch-R2CNN (Li et al., 2021)."""

from typing import Annotated, Any

from einops import rearrange
from msgspec import Meta
from numpy.typing import NDArray
from torch import Tensor, nn

from sketchzoo import Raster, StrokeSeq
from sketchzoo.sketch import DrawnInput, SequenceInput
from sketchzoo.sketch.rendering import render_places
from sketchzoo.tasks import Config, Depth, Model, PictureRecognizer, PictureSettings, Width

FIRST_FILTERS = "picture.stages.0.0.0.weight"


class R2CNNInput(DrawnInput, frozen=True):
    max_points: Annotated[int, Meta(ge=2, le=4096)] = 64

    @property
    def sequence(self) -> SequenceInput:
        return SequenceInput(max_points=self.max_points, moves=True)

    def __call__(self, sketches: StrokeSeq | Raster) -> StrokeSeq:
        return self.sequence(sketches)


class R2CNNSettings(PictureSettings, frozen=True):
    width: Width = 512
    layers: Depth = 2
    """The LSTM's state in each direction, and its depth."""
    values: Annotated[int, Meta(ge=1, le=64)] = 8


def rasterize(values: Tensor, ink: Tensor, places: Tensor) -> Tensor:
    """Values, [sketches, points, channels], drawn as pictures, [sketches, channels, size, size].

    `ink` and `places` are those of `render_places`. A pixel blends the values at the two ends of
    its segment, so its gradient flows back to them.
    """
    places = places.flatten(1)[..., None]
    before = places.long().clamp(max=values.shape[1] - 2)
    rows = before.expand(-1, -1, values.shape[2])
    first, change = values.gather(1, rows), values.diff(dim=1).gather(1, rows)
    drawn = (first + (places - before).to(values) * change) * ink.flatten(1)[..., None].to(values)
    return rearrange(drawn, "b (h w) c -> b c h w", h=ink.shape[1])


class R2CNN(PictureRecognizer):
    settings: R2CNNSettings
    preprocessing: R2CNNInput

    def __init__(self, config: Config) -> None:
        super().__init__(config)
        s, columns = self.settings, self.preprocessing.sequence.columns
        self.lstm = nn.LSTM(columns, s.width, s.layers, batch_first=True, bidirectional=True)
        self.values = nn.Linear(2 * s.width, s.values)
        self.picture_head = nn.Linear(s.summary, len(self.labels))

    def picture_channels(self) -> int:
        return self.settings.values

    def tensors(self, view: StrokeSeq) -> dict[str, NDArray[Any]]:
        ink, places = render_places(view, self.preprocessing.size, self.preprocessing.pen)
        return {"rows": self.preprocessing.sequence.rows(view), "ink": ink, "places": places}

    def forward(self, rows: Tensor, ink: Tensor, places: Tensor) -> Tensor:
        """The points' rows, and the pixels that they ink, to logits."""
        values = self.values(self.lstm(rows)[0]).sigmoid()
        return self.picture_head(self.look(rasterize(values, ink, places)))

    def start_from(self, other: Model) -> None:
        """Filters for plain ink are shared among the channels, whose values start near a half."""
        super().start_from(other)
        if isinstance(other, PictureRecognizer) and other.picture_channels() == 1:
            count, filters = self.settings.values, other.state_dict()[FIRST_FILTERS]
            self.adopt({FIRST_FILTERS: filters.repeat(1, count, 1, 1) * 2 / count})
