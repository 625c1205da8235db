"""The bases of the models that embed sketches and photos in one space."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, nullcontext
from itertools import islice
from typing import Annotated, Any

import numpy as np
import torch
from msgspec import Meta
from numpy.typing import NDArray
from torch import Tensor

from sketchzoo.datasets import Dataset, Gallery
from sketchzoo.errors import ErrorHandler, InputError, ModelError
from sketchzoo.files import PathLike
from sketchzoo.hub.config import Config, Settings, Width
from sketchzoo.hub.devices import working_dtype
from sketchzoo.nn.backbone import Backbone
from sketchzoo.sketch import StrokeSeq
from sketchzoo.sketch.likeness import Bytes, MatchInput
from sketchzoo.sketch.photos import each_photo, name_of, photo_files, read_photo
from sketchzoo.sketch.ragged import Floats
from sketchzoo.tasks.embedding import Embedded, Embedder

Arrays = Mapping[str, NDArray[Any] | Tensor]
FOCUS = 5.0


class Matcher(Embedder):
    """`forward` takes `photo=True` beside what `photo_tensors` gives."""

    preprocessing: MatchInput
    kinds = ("sketch", "photo")
    batch_size = 32
    validated_on = 512

    def see(self, photo: Any) -> Any:
        """One photo, read and made small."""
        spare = 1 if self.preprocessing.frame == "photo" else 4
        return self.preprocessing.square(read_photo(photo, spare * self.preprocessing.size))

    def photo_tensors(self, seen: Sequence[Any]) -> Arrays:
        """The arguments of `forward` for photos from `see`."""
        raise NotImplementedError

    def embed_stream(
        self, source: Any, kind: str = "sketch", on_error: ErrorHandler | None = None
    ) -> Iterator[Embedded]:
        if kind == "photo":
            return self.embed_pictures(source, True, on_error)
        return super().embed_stream(source, kind, on_error)

    def embed_pictures(
        self, source: Any, photo: bool, on_error: ErrorHandler | None
    ) -> Iterator[Embedded]:
        """Whatever `see` reads, as photos or as the other side."""
        for names, seen in self.photo_views(source, on_error):
            with self.answering(len(seen)):
                rows = self.encode(**self.on_device(self.photo_tensors(seen)), photo=photo)
            for name, vector in zip(names, self.unit(rows.float().cpu().numpy()), strict=True):
                yield Embedded(name, 0, vector[None])

    def photo_views(
        self, source: Any, on_error: ErrorHandler | None = None
    ) -> Iterator[tuple[list[str | None], list[Any]]]:
        """Batches of the photos' names, and of what `see` makes of them."""
        photos, found = each_photo(source), False
        with ThreadPoolExecutor(torch.get_num_threads()) as readers:
            while batch := [*islice(photos, self.batch_size)]:
                found, names, seen = True, [], []
                for photo, reading in [(each, readers.submit(self.see, each)) for each in batch]:
                    if on_error and isinstance(error := reading.exception(), InputError):
                        on_error(error)
                    else:
                        seen.append(reading.result())
                        names.append(name_of(photo))
                if seen:
                    yield names, seen
        if not found:
            raise InputError("got no photos; expected at least one")

    def files(self, path: PathLike, kind: str, on_error: ErrorHandler | None) -> Iterable[PathLike]:
        return (
            photo_files(path, on_error) if kind == "photo" else super().files(path, kind, on_error)
        )

    def embed_examples(self, examples: Dataset) -> Floats:
        with nullcontext() if examples.changed else self.remembering():
            return super().embed_examples(examples)

    def embed_gallery(self, gallery: Gallery) -> Floats:
        with self.remembering():
            return super().embed_gallery(gallery)

    @contextmanager
    def remembering(self) -> Iterator[None]:
        """A block that sees a dataset's pictures, which will come again."""
        yield

    def centre(self, sketches: Mapping[str, Tensor], photos: Mapping[str, Tensor]) -> None:
        """Fit what depends on the means of the training set's inputs."""


class FrozenSettings(Settings, frozen=True):
    backbone: str = "vit_small_patch14_dinov2.lvd142m"
    """A vision Transformer of timm's."""
    width: Width = 384
    """The size of its tokens."""
    layers: Annotated[tuple[int, ...], Meta(min_length=1, max_length=64)] = (11,)
    grid: Annotated[int, Meta(ge=1, le=64)] = 3
    """The blocks whose tokens are taken, and the cells a side that the patches are pooled to."""


class FrozenMatcher(Matcher):
    """Its `forward` is a small head on `tokens`, which a frozen public backbone gives."""

    settings: FrozenSettings
    means: Tensor

    def __init__(self, config: Config) -> None:
        super().__init__(config)
        s = self.settings
        self.token_width, self.remembers = s.width * len(s.layers), False
        self.register_buffer("means", torch.zeros(2, 1 + s.grid**2, self.token_width))

    def tensors(self, view: StrokeSeq) -> Arrays:
        return {"tokens": self.tokens(self.preprocessing.solids(view))}

    def photo_tensors(self, seen: Sequence[Any]) -> Arrays:
        return {"tokens": self.tokens(np.stack(seen))}

    def tokens(self, pictures: Bytes) -> Tensor:
        s = self.settings
        tokens = self.through(s.backbone, s.layers, s.grid, pictures)
        if (found := tokens.shape[2] // len(s.layers)) != s.width:
            raise ModelError(f"{s.backbone} has tokens of {found}; set width={found}")
        return tokens

    def through(self, name: str, layers: tuple[int, ...], grid: int, pictures: Bytes) -> Tensor:
        dtype = working_dtype(self.precision, self.device)
        backbone = Backbone(name, layers, grid, self.device, dtype)
        return backbone.remembered(pictures) if self.remembers else backbone(pictures)

    @contextmanager
    def remembering(self) -> Iterator[None]:
        before, self.remembers = self.remembers, True
        try:
            yield
        finally:
            self.remembers = before

    def centre(self, sketches: Mapping[str, Tensor], photos: Mapping[str, Tensor]) -> None:
        for side, inputs in enumerate((sketches, photos)):
            self.means[side] = inputs["tokens"].mean(dim=0, dtype=torch.float32)

    def centred(self, tokens: Tensor, photo: bool) -> Tensor:
        """Less the mean of their side, which is most of what parts sketches from photos.

        Each then has values of about 1.
        """
        return torch.nn.functional.rms_norm(tokens - self.means[int(photo)], [self.token_width])

    def gist(self, tokens: Tensor, photo: bool) -> Tensor:
        """[pictures, token_width]: the class token plus the cells in the middle, where the subject
        mostly is. It says what is shown, not how."""
        grid = self.settings.grid
        along = (-FOCUS * ((2 * torch.arange(grid) + 1) / grid - 1).square()).softmax(dim=0)
        centred = self.centred(tokens, photo)
        middle = along.outer(along).flatten().to(centred) @ centred[:, 1:]
        return torch.nn.functional.rms_norm(centred[:, 0] + middle, [self.token_width])
