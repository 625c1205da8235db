"""What both methods share: Duet for sketches, and its picture encoder for views of a shape."""

import copy
from collections.abc import Iterator
from typing import Any, ClassVar

import msgspec
import torch
from PIL import Image
from torch import Tensor, nn

from sketchzoo import StrokeSeq
from sketchzoo.datasets import Dataset
from sketchzoo.nn import dense, flat
from sketchzoo.sketch.likeness import as_bytes
from sketchzoo.sketch.ragged import Floats
from sketchzoo.tasks import Arrays, Config, MediaEmbedder, Model, Settings, Width
from sketchzoo_duet.model import Duet, DuetInput, DuetSettings
from sketchzoo_shapes.meshes import SUFFIXES, Mesh, read_mesh
from sketchzoo_shapes.views import line_views

RAISED = 12.0


class ShapeSettings(Settings, frozen=True):
    duet: DuetSettings = DuetSettings((32, 48, 96), (0, 1, 1), 192, 96, 3, 512)
    hidden: Width = 256
    outputs: Width = 64


class ShapeMatcher(MediaEmbedder):
    settings: ShapeSettings
    preprocessing: DuetInput
    kinds = ("sketch", "shape")
    suffixes = SUFFIXES
    turns: ClassVar[tuple[float, ...]]
    """Of the views, in degrees around the upright axis."""

    def __init__(self, config: Config) -> None:
        super().__init__(config)
        s = self.settings
        own = msgspec.to_builtins(s.duet)
        self.sketch = Duet(config.replace(settings=own, labels=("",)))
        del self.sketch.head, self.sketch.picture_head
        self.picture, self.summary = copy.deepcopy((self.sketch.picture, self.sketch.summary))
        self.sketch_head, self.shape_head = (
            nn.Sequential(dense(inputs, s.hidden), nn.Linear(s.hidden, s.outputs))
            for inputs in (s.duet.features, s.duet.summary)
        )

    @classmethod
    def suited(cls, config: Config, data: Dataset, start: Config | None) -> Config:
        """Its labels are those of the shapes, some of which nobody has sketched."""
        shown = data.gallery().labels if data.gallery else ()
        config = config.replace(labels=tuple(sorted({*data.classes, *shown})))
        if start is None or start.architecture != "duet":
            return config
        settings = {**config.settings, "duet": start.settings}
        return config.replace(settings=settings, preprocessing=start.preprocessing)

    def start_from(self, other: Model) -> None:
        if isinstance(other, Duet):
            self.sketch.adopt(other.state_dict())
            self.adopt(other.state_dict())
        else:
            super().start_from(other)

    @property
    def dimensions(self) -> int:
        return self.settings.outputs

    def tensors(self, view: StrokeSeq) -> Arrays:
        return self.sketch.tensors(view)

    def forward(self, trace: Tensor, picture: Tensor) -> Tensor:
        """Duet's inputs to [sketches, outputs]."""
        both = [self.sketch.look(picture), self.sketch.follow(trace)]
        return self.sketch_head(self.sketch.join(torch.cat(both, dim=1)))

    def views_of(self, mesh: Mesh, turned: float = 0, raised: float = RAISED) -> Floats:
        turns = [turn + turned for turn in self.turns]
        return line_views(mesh, turns, raised, self.preprocessing.size, self.preprocessing.pen)

    def look(self, views: Tensor) -> Tensor:
        """[shapes, views, size, size] to [shapes, views, summary], none of it negative."""
        features = self.summary(flat(self.picture(views.flatten(0, 1)[:, None])))
        return features.unflatten(0, views.shape[:2])

    def encode_views(self, views: Tensor) -> Tensor:
        """[shapes, views, size, size] to [shapes, dimensions]."""
        raise NotImplementedError

    def is_item(self, source: Any) -> bool:
        return hasattr(source, "faces") or super().is_item(source)

    def encode_item(self, item: Any) -> Iterator[Tensor]:
        views = torch.as_tensor(self.views_of(read_mesh(item)), device=self.device)
        with self.answering(1):
            vector = self.encode_views(views[None])
        yield vector

    def thumbnail(self, item: Any, record: int, side: int) -> Image.Image:
        [ink] = line_views(read_mesh(item), [35], 20, side, side / 160)
        return Image.fromarray(as_bytes(1 - ink)).convert("RGB")
