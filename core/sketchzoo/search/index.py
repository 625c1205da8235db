"""`Index`: a collection that is searched with a sketch."""

import copy
import logging
import os
from collections.abc import Iterator, Sequence
from pathlib import PurePath
from typing import Any, Self

import numpy as np

from sketchzoo.datasets import Dataset
from sketchzoo.errors import InputError
from sketchzoo.files import PathLike
from sketchzoo.hub.loading import load, obtain
from sketchzoo.hub.model import ErrorHandler, Model, pools
from sketchzoo.progress import progress_bar
from sketchzoo.search import archive
from sketchzoo.search.codes import Codes
from sketchzoo.search.items import Items, absolute, in_memory, is_path, listed
from sketchzoo.search.matches import Matches
from sketchzoo.search.spool import Spool
from sketchzoo.sketch import chunks
from sketchzoo.sketch.opening import expanded
from sketchzoo.sketch.ragged import Floats
from sketchzoo.tasks import Embedded, Embedder, Hasher

log = logging.getLogger(__name__)

ADVISERS = 5
"""Re-ranking moves a query towards this many of its best matches."""
QUERIES_AT_A_TIME = 1024


class Index:
    """It keeps its own copy of the model, so later training or upgrades change no answer."""

    def __init__(
        self,
        model: Model | PathLike | None = None,
        kind: str | None = None,
        bits: int | None = None,
    ) -> None:
        """An empty index of photos or of sketches, as `kind` says or else as the model is for."""
        given = copy.deepcopy(model) if isinstance(model, Model) else model
        self.model: Embedder = obtain(given or load(task="embedding"), "embedding")
        self.kind = kind or self.model.kinds[-1]
        self.model.require_kind(self.kind)
        if bits is not None and not isinstance(self.model, Hasher):
            raise InputError(f"got bits={bits!r}, but {self.model.config.name} does no hashing")
        self.bits = self.model.length(bits) if isinstance(self.model, Hasher) else None
        self.items = Items()
        distance = "hamming" if self.bits else self.model.distance
        self.codes = Codes(distance, self.bits or self.model.dimensions)  # type: ignore[arg-type]

    @classmethod
    def build(
        cls,
        source: Any,
        model: Model | PathLike | None = None,
        *,
        kind: str | None = None,
        bits: int | None = None,
        on_error: ErrorHandler | None = None,
        progress: bool = True,
    ) -> Self:
        """A new index, with `source` added."""
        index = cls(model, kind, bits)
        index.add(source, on_error=on_error, progress=progress)
        return index

    @classmethod
    def open(cls, path: PathLike, **options: Any) -> Self:
        """Read what `save` wrote. The options are `device` and `precision`, as for `load`."""
        with archive.reading(expanded(path), **options) as (description, arrays, model):
            index = cls(model, description.kind, description.bits)
            index.codes.restore(arrays, description.fitted_to)
            sources, places = [*map(os.fsdecode, description.sources)], arrays["items"]
            places = places.astype(np.int64).reshape(len(index.codes), 2)
            if (places < 0).any() or (places[:, 0] >= len(sources)).any():
                raise ValueError("an item has no source")
            index.items = Items(sources, places)
        return index

    def save(self, path: PathLike) -> None:
        """Write one file, which replaces an older index only once it is whole."""
        sources = [*map(os.fsencode, self.items.sources)]
        description = archive.Description(
            archive.FORMAT_VERSION, self.kind, self.bits, self.codes.fitted_to, sources
        )
        arrays = [("items", self.items.places), *self.codes.arrays()]
        archive.write(expanded(path), description, arrays, self.model)

    def __len__(self) -> int:
        return len(self.codes)

    def __repr__(self) -> str:
        fields = f"kind={self.kind!r}, model={self.model.config.name!r}, exact={self.exact}"
        return f"Index(items={len(self)}, {fields})"

    @property
    def exact(self) -> bool:
        return not self.codes.fitted_to

    @property
    def sources(self) -> tuple[str, ...]:
        return (*self.items.sources,)

    # Changing it

    def add(
        self, source: Any, *, on_error: ErrorHandler | None = None, progress: bool = True
    ) -> int:
        """Add files, folders, a dataset or things in memory, and count the items.

        A file that is there already is read anew. One that cannot be read is logged, or given to
        `on_error`, and skipped. If the call fails, the index stays as it was.
        """
        files, held = self._gathered(source)
        skip = on_error or (lambda error: log.warning("skipped %s", error))
        runs: list[tuple[str, int, int]] = []
        with Spool(self.codes.width) as spool, progress_bar(progress) as bar:
            task = bar.add_task("indexing", total=len(files) + sum(map(len, held.values())))
            for part in self._embedded(files, held, skip):
                name, count = str(part.source), len(part.vectors)
                spool.write(part.vectors[:, : self.bits])
                runs.append((name, part.start, count))
                done = count if name in held else not part.start
                bar.update(task, advance=done, description=f"{len(spool):,} items")
            if not runs:
                raise InputError(f"got no {self.kind} that can be read; expected at least one")
            old = len(self)
            self.codes.add(spool)
        again = {name for name, _, _ in runs} & {*self.items.sources}
        if again:
            kept = self.items.drop(again.__contains__)
            self.codes.keep(np.append(kept, np.ones(len(self) - old, bool)))
        self.items.extend(runs)
        self.items.held |= held
        return len(spool)

    def _gathered(self, source: Any) -> tuple[list[str], dict[str, Any]]:
        """The files, and under a new name whatever else came."""
        if isinstance(source, Dataset) and self.kind != "sketch":
            if not source.gallery or (gallery := source.gallery()).kind != self.kind:
                raise InputError(f"{source.origin.name} has no {self.kind}s; add kind='sketch'")
            source = gallery.items
        given = listed(source)
        paths = [
            path for each in filter(is_path, given) for path in self.model.files(each, self.kind)
        ]
        files = [*dict.fromkeys(map(absolute, paths))]
        if not (others := [each for each in given if not is_path(each)]):
            return files, {}
        other = others[0] if len(given) == 1 else others
        title = f"{other.origin.name} {other.split}" if isinstance(other, Dataset) else "memory"
        return files, {self.items.unused_name(title): in_memory(other, self.kind)}

    def _embedded(
        self, files: Sequence[str], held: dict[str, Any], skip: ErrorHandler
    ) -> Iterator[Embedded]:
        if files:
            yield from self.model.embed_stream(files, self.kind, skip)
        for name, things in held.items():
            start, stream = 0, things.stream() if isinstance(things, Dataset) else things
            for part in self.model.embed_stream(stream, self.kind):
                yield Embedded(name, start, part.vectors)
                start += len(part.vectors)

    def remove(self, source: PathLike | Sequence[PathLike]) -> int:
        """Forget files, everything in folders, or other `sources`, and count the items."""
        known = {*self.items.sources}
        names = {str(each) if str(each) in known else absolute(each) for each in listed(source)}
        found = {name: names & {name, *map(str, PurePath(name).parents)} for name in known}
        if missing := names.difference(*found.values()):
            raise InputError("this is not in the index, so nothing was removed", min(missing))
        kept = self.items.drop(lambda name: bool(found[name]))
        self.codes.keep(kept)
        return int((~kept).sum())

    # Searching

    def search(self, source: Any, top_k: int = 10, *, rerank: bool = False) -> Matches:
        """The `top_k` nearest items for each sketch in anything that `sketchzoo.read` takes.

        `rerank` searches again from between the sketch and its best matches, which finds more of
        the same class.
        """
        return Matches.concat([*self.search_stream(source, top_k, rerank=rerank)])

    def search_stream(
        self, source: Any, top_k: int = 10, *, rerank: bool = False
    ) -> Iterator[Matches]:
        """`search` piece by piece, in steady memory."""
        if not isinstance(top_k, int | np.integer) or top_k < 1:
            raise InputError(f"got top_k={top_k!r}; expected a whole number from 1")
        if not len(self):
            raise InputError("the index is empty; add something first")
        for pool in pools(chunks(source), QUERIES_AT_A_TIME):
            queries = self.model.embed(pool)[:, : self.bits]
            if rerank:
                queries = self._advised(queries)
            scores, found = self.codes.search(queries, min(int(top_k), len(self)))
            yield Matches.of(pool, scores, self.items, found, self.kind)

    def _advised(self, queries: Floats) -> Floats:
        """Average query expansion (Chum et al., 2007)."""
        own = np.sign(queries) / 2 if self.bits else queries  # a half breaks ties between bits
        nearest = self.codes.nearest(queries, min(ADVISERS, len(self))).mean(axis=1)
        return self.model.unit((own + nearest) / 2)
