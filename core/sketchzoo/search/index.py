"""`Index`: a collection that is searched with a sketch."""

import copy
import logging
import os
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import compress
from pathlib import Path
from typing import Any, Self

import numpy as np

from sketchzoo.datasets import Dataset
from sketchzoo.errors import ErrorHandler, InputError
from sketchzoo.files import PathLike
from sketchzoo.hub.loading import load, obtain
from sketchzoo.hub.model import Model, pools
from sketchzoo.progress import progress_bar
from sketchzoo.search import archive
from sketchzoo.search.codes import Codes
from sketchzoo.search.gathering import absolute, gather, is_gone, listed
from sketchzoo.search.items import Items
from sketchzoo.search.matches import Matches
from sketchzoo.search.moments import Moments
from sketchzoo.search.spool import Spool
from sketchzoo.sketch import chunks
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
        """An empty index of one `kind` of item, which by default is what the model is for."""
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
        with archive.reading(Path(absolute(path)), **options) as (description, arrays, model):
            index = cls(model, description.kind, description.bits)
            index.codes.restore(arrays, description.fitted_to)
            sources, places = [*map(os.fsdecode, description.sources)], arrays["items"]
            places = places.astype(np.int64).reshape(len(index.codes), 2)
            if (places < 0).any() or (places[:, 0] >= len(sources)).any():
                raise ValueError("an item has no source")
            index.items = Items(
                sources, places, dict(zip(sources, description.stamps, strict=True))
            )
        return index

    def save(self, path: PathLike) -> None:
        """Write one file, which replaces an older index only once it is whole."""
        sources = [*map(os.fsencode, self.items.sources)]
        stamps = [*map(self.items.stamps.get, self.items.sources)]
        description = archive.Description(
            archive.FORMAT_VERSION, self.kind, self.bits, self.codes.fitted_to, sources, stamps
        )
        arrays = [("items", self.items.places), *self.codes.arrays()]
        archive.write(Path(absolute(path)), description, arrays, self.model)

    def __len__(self) -> int:
        return len(self.codes)

    def __repr__(self) -> str:
        fields = f"kind={self.kind!r}, model={self.model.config.name!r}, exact={self.exact}"
        return f"Index(items={len(self)}, {fields})"

    @property
    def exact(self) -> bool:
        return not self.codes.fitted_to

    @property
    def timed(self) -> bool:
        """Whether its items are moments of videos."""
        return self.kind != "sketch" and self.model.interval is not None

    @property
    def sources(self) -> tuple[str, ...]:
        return (*self.items.sources,)

    # Changing it

    def add(
        self, source: Any, *, on_error: ErrorHandler | None = None, progress: bool = True
    ) -> int:
        """Add files, folders, a dataset or things in memory, and count the items.

        A file that is there already is read anew if it has changed, and forgotten if it has gone
        from a folder that is added. One that cannot be read to its end is logged, or given to
        `on_error`, and skipped. If the call fails, the index stays as it was.
        """
        failed = set()

        def skip(error: InputError) -> None:
            failed.add(error.source)
            on_error(error) if on_error else log.warning("skipped %s", error)

        given, items = gather(source, self.model, self.kind, skip), self.items
        files = [f for f, stamp in given.files.items() if not stamp or stamp != items.stamps.get(f)]
        # What lasts has many records, so each such thing is a source of its own.
        groups = [[each] for each in given.things] if self.timed else [given.things]
        held = (
            dict(zip(items.unused_names(given.title), groups, strict=False)) if given.title else {}
        )
        with Spool(self.codes.width) as spool:
            runs = self._spooled(files, held, skip, spool, progress)
            whole = [name not in failed for name, _, _ in runs]
            spool.keep(np.repeat(np.array(whole, bool), [size for _, _, size in runs]))
            if not (runs := [*compress(runs, whole)]) and len(files) == len(given.files):
                raise InputError(f"got no {self.kind} that can be read; expected at least one")
            fresh = {name for name, _, _ in runs}
            stale = fresh | {*filter(is_gone, items.within({*given.paths} - failed))}
            self.codes.add(spool, items.count(stale))
        if not (kept := items.drop(stale.__contains__)).all():
            self.codes.keep(np.append(kept, np.ones(len(spool), bool)))
        items.extend(runs)
        items.stamps |= {file: given.files[file] for file in files if file in fresh}
        items.held |= held
        return len(spool)

    def _spooled(
        self, files: list[str], held: dict[str, Any], skip: ErrorHandler, spool: Spool, show: bool
    ) -> list[tuple[str, int, int]]:
        """Embed everything into `spool`. Each run is a source, its first record and a count."""
        runs = []
        with progress_bar(show) as bar:
            task = bar.add_task("indexing", total=len(files) + sum(map(len, held.values())))
            for part in self._embedded(files, held, skip):
                name, count = str(part.source), len(part.vectors)
                spool.write(part.vectors[:, : self.bits])
                runs.append((name, part.start, count))
                done = count if name in held else not part.start
                bar.update(task, advance=done, description=f"{len(spool):,} items")
        return runs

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
        known, given = {*self.items.sources}, listed(source)
        names = {str(each) if str(each) in known else absolute(each) for each in given}
        found = self.items.within(names)
        if missing := names.difference(*found.values()):
            raise InputError("this is not in the index, so nothing was removed", min(missing))
        kept = self.items.drop(found.__contains__)
        self.codes.keep(kept)
        return int((~kept).sum())

    # Searching

    def search(
        self, source: Any, top_k: int = 10, *, rerank: bool = False, pages: bool = False
    ) -> Matches:
        """The `top_k` nearest items for each sketch in anything that `sketchzoo.read` takes.

        `rerank` searches again from between the sketch and its best matches, which finds more of
        the same class. With `pages`, the sketches are one query: what happens in a video, in turn.
        """
        return Matches.concat([*self.search_stream(source, top_k, rerank=rerank, pages=pages)])

    def search_stream(
        self, source: Any, top_k: int = 10, *, rerank: bool = False, pages: bool = False
    ) -> Iterator[Matches]:
        """`search` piece by piece, in steady memory."""
        if not isinstance(top_k, int | np.integer) or top_k < 1:
            raise InputError(f"got top_k={top_k!r}; expected a whole number from 1")
        if not len(self):
            raise InputError("the index is empty; add something first")
        if pages and not self.timed:
            raise InputError(f"pages search videos, and this index holds the kind {self.kind!r}")
        given = source.stream() if isinstance(source, Dataset) else source
        for pool in pools(chunks(given), QUERIES_AT_A_TIME):
            queries = self.model.embed(pool)[:, : self.bits]
            if rerank:
                queries = self._advised(queries)
            if self.timed and (interval := self.model.interval):
                parts = self.model.ranked_apart()
                moments = Moments(self.codes, self.items.places, interval, parts)
                scores, found = moments.best(
                    queries[None] if pages else queries[:, None], int(top_k)
                )
            else:
                scores, found = self.codes.search(queries, min(int(top_k), len(self)))
            shown = [replace(pool[0], sketches=pool[0].sketches[0])] if pages else pool
            yield Matches.of(shown, scores, self.items, found, self.kind, self.model)

    def _advised(self, queries: Floats) -> Floats:
        """Average query expansion (Chum et al., 2007)."""
        own = np.sign(queries) / 2 if self.bits else queries  # a half breaks ties between bits
        nearest = self.codes.nearest(queries, min(ADVISERS, len(self))).mean(axis=1)
        return self.model.unit(np.mean([own, nearest], axis=0, dtype=np.float32))
