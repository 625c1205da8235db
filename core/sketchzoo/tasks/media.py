"""The base of the models that embed sketches beside items with files of their own kind."""

import os
from collections.abc import Iterable, Iterator
from typing import Any, ClassVar

from torch import Tensor

from sketchzoo.errors import ErrorHandler, InputError
from sketchzoo.files import PathLike
from sketchzoo.sketch.opening import files_like
from sketchzoo.sketch.photos import name_of
from sketchzoo.tasks.embedding import Embedded, Embedder


class MediaEmbedder(Embedder):
    """Its `kinds` are sketches and one other, such as shapes or videos."""

    suffixes: ClassVar[tuple[str, ...]]
    """Of that kind's files."""

    def is_item(self, source: Any) -> bool:
        """Whether this, which is no path, is one item and not a collection of them."""
        return isinstance(source, bytes) or not isinstance(source, Iterable)

    def encode_item(self, item: Any) -> Iterator[Tensor]:
        """[records, dimensions], piece by piece."""
        raise NotImplementedError

    def files(self, path: PathLike, kind: str, on_error: ErrorHandler | None) -> Iterable[PathLike]:
        if kind == "sketch":
            return super().files(path, kind, on_error)
        expected = f"{kind}s; expected one of {' '.join(self.suffixes)}"
        return files_like(path, lambda f: f.suffix.lower() in self.suffixes, expected, on_error)

    def each(self, source: Any) -> Iterator[Any]:
        if isinstance(source, str | os.PathLike):
            yield from self.files(source, self.kinds[-1], None)
        elif self.is_item(source):
            yield source
        else:
            for member in source:
                yield from self.each(member)

    def embed_stream(
        self, source: Any, kind: str = "sketch", on_error: ErrorHandler | None = None
    ) -> Iterator[Embedded]:
        self.require_kind(kind)
        if kind == "sketch":
            yield from super().embed_stream(source, kind, on_error)
            return
        if not (items := [*self.each(source)]):
            raise InputError(f"got no {kind}s; expected at least one")
        for item in items:
            start = 0
            try:
                for rows in self.encode_item(item):
                    yield Embedded(name_of(item), start, self.unit(rows.float().cpu().numpy()))
                    start += len(rows)
            except InputError as error:
                error.source = error.source or name_of(item)
                if on_error is None:
                    raise
                on_error(error)
