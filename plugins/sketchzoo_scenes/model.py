"""The graph network of Liu et al. (2020)."""

from collections.abc import Iterator, Sequence
from typing import Any, ClassVar

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import normalize, one_hot

from sketchzoo import InputError, StrokeSeq
from sketchzoo.datasets import Dataset
from sketchzoo.errors import ErrorHandler
from sketchzoo.sketch import Chunk, files
from sketchzoo.sketch.boxes import WHOLE, Objects, objects_of
from sketchzoo.sketch.likeness import Bytes
from sketchzoo.sketch.photos import SUFFIXES, name_of, read_photo
from sketchzoo.sketch.ragged import Floats
from sketchzoo.tasks import Arrays, Config, Embedded, FrozenMatcher, FrozenSettings, Width

NODES, MAP = 16, 6
"""The largest objects that count, and the cells a side of a class's map."""
ABSENT = -1


class SceneSettings(FrozenSettings, frozen=True):
    hidden: Width = 96
    objects: tuple[str, ...] = ()
    """The classes of objects. Training takes them from its data, and all others count as one."""


def coverage(boxes: Tensor, side: int) -> Tensor:
    """[..., 4] to [..., side²]: the share of each cell that a box covers."""
    cells = (boxes[..., None] * side - torch.arange(side).to(boxes)).clamp(0, 1)
    across, down = (cells[..., 2:, :] - cells[..., :2, :]).unbind(-2)
    return (down[..., :, None] * across[..., None, :]).flatten(-2)


class SceneSketcher(FrozenMatcher):
    settings: SceneSettings
    expected_failures: ClassVar = {"tiny_model_learns": "it learns from boxes, which shapes lack"}

    def __init__(self, config: Config) -> None:
        super().__init__(config)
        width, self.classes = self.settings.hidden, len(self.settings.objects) + 1
        self.look = nn.Sequential(nn.Dropout(0.5), nn.Linear(self.token_width, width, bias=False))
        self.describe = nn.Linear(self.classes + 8, width)
        self.graph = nn.ModuleList(nn.Linear(2 * width, width) for _ in range(2))
        self.out = nn.Linear(width, width)

    @classmethod
    def suited(cls, config: Config, data: Dataset, start: Config | None) -> Config:
        paths = data.extras.get("sketch", ())
        names = {name for path in paths for name in objects_of(path, read_photo(path)).names}
        objects = (start and start.settings.get("objects")) or sorted(names - {""})
        settings = {**config.settings, "objects": objects}
        return super().suited(config, data, start).replace(settings=settings)

    @property
    def dimensions(self) -> int:
        return self.settings.hidden + self.classes * MAP**2

    # A sketch's boxes are in its picture's pixels, so such a sketch is read as a photo is.

    def see(self, photo: Any) -> tuple[Bytes, Objects]:
        picture = read_photo(photo)
        return self.preprocessing.square(picture), objects_of(photo, picture)

    def photo_tensors(self, seen: Sequence[Any]) -> Arrays:
        squares, scenes = zip(*seen, strict=True)
        return {**super().photo_tensors(squares), **self.nodes(scenes)}

    def tensors(self, view: StrokeSeq) -> Arrays:
        return {**super().tensors(view), **self.nodes([WHOLE] * len(view))}

    def nodes(self, scenes: Sequence[Objects]) -> Arrays:
        number = {name: place for place, name in enumerate(self.settings.objects, 1)}
        kinds = np.full((len(scenes), NODES), ABSENT)
        boxes = np.zeros((len(scenes), NODES, 4), np.float32)
        for row, (names, found) in enumerate(scenes):
            order = np.lexsort([*found.T, -(found[:, 2:] - found[:, :2]).prod(axis=1)])[:NODES]
            kinds[row, : len(order)] = [number.get(names[at], 0) for at in order]
            boxes[row, : len(order)] = found[order]
        return {"kinds": kinds, "boxes": boxes}

    def embed_stream(
        self, source: Any, kind: str = "sketch", on_error: ErrorHandler | None = None
    ) -> Iterator[Embedded]:
        if kind != "sketch":
            yield from super().embed_stream(source, kind, on_error)
            return
        for each in _sources(source):
            name = each.source if isinstance(each, Chunk) else name_of(each)
            if name and name.lower().endswith(SUFFIXES):
                yield from self.embed_pictures([name], False, on_error)
            else:
                yield from super().embed_stream([each], kind, on_error)

    def embed_examples(self, examples: Dataset) -> Floats:
        if "sketch" not in examples.extras:
            return super().embed_examples(examples)
        if examples.changed:
            raise InputError(f"{self.config.name} reads boxes, which a transform would not move")
        with self.remembering():
            return self.embed([*examples.extras["sketch"]])

    def forward(self, tokens: Tensor, kinds: Tensor, boxes: Tensor, photo: bool = False) -> Tensor:
        """`kinds`, [scenes, nodes], are −1 where there is no object. No order of them matters."""
        real = (kinds != ABSENT)[..., None].float()
        named = one_hot(kinds.clamp(min=0), self.classes) * real
        centres, sides = (boxes[..., :2] + boxes[..., 2:]) / 2, boxes[..., 2:] - boxes[..., :2]
        cells = normalize(coverage(boxes, self.settings.grid), p=1, dim=2)
        seen = self.look(cells @ self.centred(tokens, photo)[:, 1:].to(cells)) / 4
        h = seen + self.describe(
            torch.cat([named, 8 * centres - 4, 8 * sides - 3, 4 * boxes - 2], 2)
        )

        masks = coverage(boxes, MAP)
        overlap = normalize(masks, dim=2) @ normalize(masks, dim=2).mT
        near = (-4 * torch.cdist(centres, centres)).exp()
        edges = normalize((near + overlap) * real.mT, p=1, dim=2)
        for layer in self.graph:
            h = h + layer(torch.cat([h, edges @ h], dim=2).relu())
        graph = self.out((h.relu() * real).sum(dim=1) / real.sum(dim=1).sqrt())
        occupied = (named.mT @ masks).flatten(1)
        return torch.cat([normalize(graph.float()), normalize(occupied.float())], dim=1)


def _sources(source: Any) -> Iterator[Any]:
    """Each file on its own. What is in memory stays together."""
    if name_of(source):
        yield from files(source)
    elif isinstance(source, list) and any(name_of(x) or isinstance(x, Chunk) for x in source):
        for each in source:
            yield from _sources(each)
    else:
        yield source
