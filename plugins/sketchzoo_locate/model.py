"""Cross-modal attention, and a box for each cell of the photo's map."""

from collections.abc import Iterator
from typing import Annotated, Any

import numpy as np
import torch
from msgspec import Meta
from PIL import Image
from torch import Tensor, nn
from torch.nn.functional import rms_norm

from sketchzoo import StrokeSeq
from sketchzoo.hub.devices import working_dtype
from sketchzoo.nn.backbone import Backbone
from sketchzoo.sketch import DrawnInput
from sketchzoo.sketch.ragged import Floats
from sketchzoo.tasks import Arrays, Config, FrozenSettings, Locator, Width
from sketchzoo_duet.held import Holder, Recognition

PLAIN = 16
"""Without a Duet, a sketch is its picture with so many pixels a side."""
RARE = -3.0
"""The logit that cells start with. Most are not of the object."""


class LocateSettings(FrozenSettings, frozen=True):
    layers: tuple[int, ...] = (8, 11)
    grid: Annotated[int, Meta(ge=1, le=64)] = 20
    side: Annotated[int, Meta(ge=16, le=1024)] = 280
    """The photo is squeezed to a square of so many pixels."""
    hidden: Width = 64
    recognition: Recognition | None = None


class SketchLocate(Locator, Holder):
    settings: LocateSettings
    preprocessing: DrawnInput
    batch_size = 32

    def __init__(self, config: Config) -> None:
        super().__init__(config)
        s, width = self.settings, self.settings.hidden
        self.recognizer = s.recognition.built(config) if s.recognition else None
        self.query = nn.Linear(self.recognizer.dimensions if self.recognizer else PLAIN**2, width)
        self.keys = nn.Sequential(nn.Dropout(0.3), nn.Conv2d(s.width * len(s.layers), 2 * width, 1))
        self.join = nn.Conv2d(2 * width + 1, width, 1)
        self.context = nn.ModuleList(
            nn.Conv2d(width, width, 3, padding=d, dilation=d) for d in (1, 2, 3)
        )
        self.head = nn.Conv2d(width, 5, 1)

    def tensors(self, view: StrokeSeq) -> Arrays:
        if self.recognizer is None:
            return {"drawn": view.render(PLAIN, 1).pixels.reshape(len(view), -1)}
        return {"drawn": self.duet_features(view)}

    def forward(self, drawn: Tensor) -> Tensor:
        """The sketches' features to queries."""
        return self.query(rms_norm(drawn, drawn.shape[1:]))

    def photo_map(self, photo: Image.Image) -> Tensor:
        """[1, channels, grid, grid], from the frozen backbone."""
        s, dtype = self.settings, working_dtype(self.precision, self.device)
        square = np.array(photo.resize((s.side, s.side), reducing_gap=3))
        tokens = Backbone(s.backbone, s.layers, s.grid, self.device, dtype)(square[None])[:, 1:]
        return rms_norm(tokens.float(), tokens.shape[2:]).unflatten(1, (s.grid, -1)).movedim(3, 1)

    def detect(self, queries: Tensor, maps: Tensor) -> tuple[Tensor, Tensor]:
        """Each cell's logit, [queries, cells], and box, [queries, cells, 4]. One map serves all."""
        keys, values = self.keys(maps).expand(len(queries), -1, -1, -1).chunk(2, dim=1)
        likeness = (keys * queries[..., None, None]).sum(dim=1, keepdim=True) / keys.shape[1] ** 0.5
        x = self.join(torch.cat([values, values * likeness.sigmoid(), likeness.tanh()], dim=1))
        for layer in self.context:
            x = x + layer(x.relu())
        outputs = self.head(x.relu()).float().flatten(2).mT
        reach = 0.1 * outputs[..., 1:].clamp(max=3).exp() * outputs.new_tensor([-1, -1, 1, 1])
        logits = RARE + outputs[..., 0] + likeness.float().flatten(1)
        return logits, self.centres().repeat(1, 2) + reach

    def centres(self) -> Tensor:
        """[cells, 2]: x and y, as shares of the sides."""
        steps = (torch.arange(self.settings.grid, device=self.device) + 0.5) / self.settings.grid
        return torch.cartesian_prod(steps, steps).flip(1)

    def candidates(self, source: Any, photo: Image.Image) -> Iterator[Floats]:
        maps = self.photo_map(photo)

        def scored(drawn: Tensor) -> Tensor:
            logits, boxes = self.detect(self(drawn), maps)
            return torch.cat([boxes.clamp(0, 1), logits.sigmoid()[..., None]], dim=2)

        for _, rows in self.outputs(source, scored):
            yield from rows.numpy()
