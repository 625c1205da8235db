"""The two streams, each with a network for pages and one for video."""

from collections.abc import Iterator
from itertools import batched
from typing import Any, Literal

import numpy as np
import torch
from PIL import Image
from torch import Tensor, nn
from torch.nn.functional import normalize

from sketchzoo import StrokeSeq
from sketchzoo.datasets import Dataset
from sketchzoo.hub.model import Measure
from sketchzoo.nn import PictureEncoder
from sketchzoo.tasks import Arrays, Config, MediaEmbedder, Settings, Width
from sketchzoo_sbvr.decoding import RATE, SUFFIXES, frames_of
from sketchzoo_sbvr.measuring import ClipSearch
from sketchzoo_sbvr.moments import FLOWS, HOP, LOOKS, MIDDLE, moment, windows
from sketchzoo_sbvr.pages import MARKS, PageInput


class SbvrSettings(Settings, frozen=True):
    channels: tuple[Width, Width, Width] = (24, 48, 64)
    outputs: Width = 64
    """Of each stream."""
    fusion: Literal["features", "ranks"] = "features"
    """Whether a search joins the streams' vectors, or averages their ranks."""


class Streams(nn.Module):
    """The first channels are for appearance, and the rest for motion."""

    def __init__(self, inputs: tuple[int, int], s: SbvrSettings, size: int) -> None:
        super().__init__()
        self.inputs, features = inputs, (size // 16) ** 2 * s.channels[-1]
        self.streams = nn.ModuleList(
            nn.Sequential(
                PictureEncoder(s.channels, (0, 1, 1), count),
                nn.Flatten(),
                nn.Linear(features, s.outputs),
            )
            for count in inputs
        )

    def forward(self, pictures: Tensor) -> Tensor:
        """To [pictures, 2, outputs], each a unit vector. A stream that sees nothing gives zeros."""
        parts = zip(self.streams, pictures.split(self.inputs, dim=1), strict=True)
        return torch.stack(
            [normalize(net(x).float()) * x.flatten(1).any(1, keepdim=True) for net, x in parts], 1
        )


class Sbvr(MediaEmbedder):
    settings: SbvrSettings
    preprocessing: PageInput
    kinds = ("sketch", "video")
    suffixes = SUFFIXES
    interval = HOP / RATE
    batch_size = 64

    def __init__(self, config: Config) -> None:
        super().__init__(config)
        self.page = Streams((1, MARKS), self.settings, self.preprocessing.size)
        self.video = Streams((LOOKS, FLOWS), self.settings, self.preprocessing.size)

    @property
    def dimensions(self) -> int:
        return 2 * self.settings.outputs

    @property
    def streams(self) -> tuple[slice, slice]:
        """Where appearance and motion are in a vector."""
        return slice(self.settings.outputs), slice(self.settings.outputs, None)

    def ranked_apart(self) -> tuple[slice, ...]:
        return self.streams if self.settings.fusion == "ranks" else super().ranked_apart()

    def tensors(self, view: StrokeSeq) -> Arrays:
        return {"page": self.preprocessing.drawn(view)}

    def forward(self, page: Tensor) -> Tensor:
        return self.page(page).flatten(1)

    def is_item(self, source: Any) -> bool:
        alone = isinstance(source, np.ndarray) and source.dtype != object and source.ndim < 5
        return alone or hasattr(source, "frames") or super().is_item(source)

    def encode_item(self, item: Any) -> Iterator[Tensor]:
        seen = (moment(frames, self.preprocessing.size) for frames in windows(frames_of(item)))
        for some in batched(seen, self.batch_size, strict=False):
            with self.answering(len(some)):
                vectors = self.video(torch.as_tensor(np.stack(some), device=self.device))
            yield vectors.flatten(1)

    def thumbnail(self, item: Any, record: int, side: int) -> Image.Image:
        return Image.fromarray(next(frames_of(item, (record * HOP + MIDDLE) / RATE)))

    def measure_for(self, task: str, data: Dataset) -> Measure:
        search = ClipSearch(self, data, self.streams)
        return Measure(search.observe, search.score)
