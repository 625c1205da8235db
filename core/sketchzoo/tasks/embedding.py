"""Embedding: vectors that lie close together for things that are alike."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any, ClassVar, Literal, NamedTuple

import numpy as np
from PIL.Image import Image
from torch import Tensor

from sketchzoo.datasets import Dataset, Gallery
from sketchzoo.errors import ErrorHandler, InputError
from sketchzoo.files import PathLike
from sketchzoo.hub.model import Measure, Model
from sketchzoo.sketch import files
from sketchzoo.sketch.photos import each_photo, read_photo
from sketchzoo.sketch.ragged import Floats
from sketchzoo.tasks.searching import Distances, Search, cosine_from, l1_from


class Embedded(NamedTuple):
    """The vectors of some consecutive items of one source."""

    source: str | None
    start: int
    vectors: Floats


class Embedder(Model):
    """A model whose `encode` gives a vector for each sketch."""

    kinds: ClassVar[tuple[str, ...]] = ("sketch",)
    """What it embeds. An index holds the last of these, unless it is told otherwise."""
    distance: ClassVar[Literal["cosine", "l1"]] = "cosine"
    interval: ClassVar[float | None] = None
    """The seconds from one vector of an item to the next, if its last kind lasts, as videos do."""

    @property
    def dimensions(self) -> int:
        """The length of a vector."""
        raise NotImplementedError

    def encode(self, **inputs: Any) -> Tensor:
        """[sketches, dimensions]. It is `forward`, unless that serves another task."""
        return self(**inputs)

    def embed(self, source: Any, kind: str = "sketch") -> Floats:
        """[items, dimensions]: unit vectors, unless the model's `distance` is `"l1"`."""
        return np.concatenate([part.vectors for part in self.embed_stream(source, kind)])

    def embed_stream(
        self, source: Any, kind: str = "sketch", on_error: ErrorHandler | None = None
    ) -> Iterator[Embedded]:
        """`embed` piece by piece. With `on_error`, bad items of the list `source` are skipped."""
        self.require_kind(kind)
        for chunk, rows in self.outputs(source, self.encode, on_error):
            yield Embedded(chunk.source, chunk.start, self.unit(rows.numpy()))

    def unit(self, vectors: Floats) -> Floats:
        if self.distance != "cosine":
            return vectors
        return vectors / np.linalg.norm(vectors, axis=1, keepdims=True).clip(1e-12)

    def files(self, path: PathLike, kind: str, on_error: ErrorHandler | None) -> Iterable[PathLike]:
        """The files of this kind in a folder. Any other path stands for itself."""
        return files(path, on_error)

    def each(self, source: Any) -> Iterator[Any]:
        """The items in `source`, of the kind that is not sketches. None is read."""
        return each_photo(source)

    def thumbnail(self, item: Any, record: int, side: int) -> Image:
        """Such an item for the eye, in RGB and with about so many pixels a side."""
        return read_photo(item, side)

    def ranked_apart(self) -> tuple[slice, ...]:
        """The parts of a vector that each rank the moments of videos, before ranks are averaged."""
        return (slice(None),)

    def require_kind(self, kind: str) -> None:
        if kind not in self.kinds:
            expected = " or ".join(map(repr, self.kinds))
            raise InputError(f"got kind={kind!r}; {self.config.name} embeds {expected}")

    def embed_examples(self, examples: Dataset) -> Floats:
        return self.embed(examples.stream())

    def embed_gallery(self, gallery: Gallery) -> Floats:
        if isinstance(gallery.items, Dataset):
            return self.embed_examples(gallery.items)
        return self.embed(gallery.items, gallery.kind)

    def measure_for(self, task: str, data: Dataset) -> Measure:
        if task != "embedding":
            return super().measure_for(task, data)
        distances = cosine_from if self.distance == "cosine" else l1_from
        return self.searching(data, lambda vectors: {"": distances(vectors)})

    def searching(self, data: Dataset, ways: Callable[[Floats], dict[str, Distances]]) -> Measure:
        """Search the dataset's gallery, or else each sketch among the others."""
        search = self.search_of(data, ways)
        return Measure(
            lambda examples: search.observe(examples, self.embed_examples(examples)),
            partial(Model.score, self),
        )

    def search_of(self, data: Dataset, ways: Callable[[Floats], dict[str, Distances]]) -> Search:
        gallery = data.gallery and data.gallery()
        if not gallery or gallery.kind not in self.kinds:
            gallery = Gallery.of(data)
        return Search(data, gallery, ways(self.embed_gallery(gallery)))
