"""From files to a `Dataset`: pictures are read when they are asked for, and the rest beforehand."""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from sketchzoo import InputError, Raster, StrokeSeq
from sketchzoo.datasets import Dataset, Origin, SketchStore
from sketchzoo.sketch import Names, Sketches, chunks, merge, ragged
from sketchzoo.sketch.ragged import Indices
from sketchzoo_datasets import cache

PICTURES = (".png", ".jpg", ".jpeg", ".webp", ".bmp", ".gif", ".tif", ".tiff")
ANY_CLASS = "sketch"
CACHED_FROM_BYTES = 2**20

Reader = Callable[[Path], Iterator[StrokeSeq | Raster]]


@dataclass(frozen=True)
class Source:
    """A file of sketches, and their class."""

    path: Path
    name: str | None
    """None if only the labels in the file can say."""
    certain: bool = True
    """If not, the labels in the file overrule `name` when they differ among themselves."""


def suffix(path: Path) -> str:
    """`cat.BIN.gz` -> `.bin`"""
    return Path(path.name.lower().removesuffix(".gz")).suffix


def stem(path: Path) -> str:
    """`cat.BIN.gz` -> `cat`"""
    return Path(path.stem if path.suffix.lower() == ".gz" else path.name).stem


def batches(path: Path) -> Iterator[StrokeSeq | Raster]:
    return (chunk.sketches for chunk in chunks(path))


@dataclass(frozen=True)
class Pictures:
    """One picture a file."""

    paths: list[Path]

    def __len__(self) -> int:
        return len(self.paths)

    def take(self, indices: Indices) -> Sketches:
        return merge([next(batches(self.paths[index])) for index in indices])


@dataclass(frozen=True)
class Joined:
    """Stores laid end to end, whose sketches are labelled with their classes."""

    stores: list[SketchStore]
    classes: Names
    targets: Indices

    def __len__(self) -> int:
        return len(self.targets)

    @property
    def has_parts(self) -> bool:
        return any(isinstance(each, cache.Table) and "part" in each.columns for each in self.stores)

    def take(self, indices: Indices) -> Sketches:
        sketches = self._unlabelled(indices)
        labels = self.classes[self.targets[indices]]
        if isinstance(sketches, list):
            return [one.replace(label=[name]) for one, name in zip(sketches, labels, strict=True)]
        return sketches.replace(label=labels)

    def _unlabelled(self, indices: Indices) -> Sketches:
        if len(self.stores) == 1:
            return self.stores[0].take(indices)
        starts = ragged.offsets_of([len(store) for store in self.stores])
        owner = np.searchsorted(starts, indices, side="right") - 1
        parts = [self.stores[n].take(indices[owner == n] - starts[n]) for n in np.unique(owner)]
        merged = merge([b for part in parts for b in (part if isinstance(part, list) else [part])])
        order = np.argsort(owner, kind="stable").argsort()
        return [merged[at] for at in order] if isinstance(merged, list) else merged.take(order)


def collect(
    origin: Origin,
    split: str,
    sources: Sequence[Source],
    *,
    limit: int | None = None,
    reader: Reader = batches,
    tag: str = "",
) -> Dataset:
    """The first `limit` sketches of each file, with pictures last. `tag` tells readers apart."""
    groups: dict[str, list[Source]] = {"strokes": [], "bitmaps": [], "pictures": []}
    for source in sources:
        kind = suffix(source.path)
        group = "pictures" if kind in PICTURES else "bitmaps" if kind == ".npy" else "strokes"
        groups[group].append(source)
    stores: list[SketchStore] = []
    numbers: dict[str, int] = {}
    found = [np.empty(0, np.int64)]
    pictures = groups.pop("pictures")
    for source in pictures:
        _require_name(source)
    for group, members in groups.items():
        if members:
            table = _table(members, limit, reader, (origin.name, group, tag))
            stores.append(table)
            found.append(_number_classes(members, table, numbers))
    if pictures:
        stores.append(Pictures([source.path for source in pictures]))
        found.append(np.array([numbers.setdefault(str(s.name), len(numbers)) for s in pictures]))
    classes = tuple(sorted(numbers))
    targets = renumbering(list(numbers), classes)[np.concatenate(found)]
    store = Joined(stores, np.array(classes, object), targets)
    return Dataset(origin, split, store, classes, targets)


def renumbering(old: Sequence[str], new: Sequence[str]) -> Indices:
    """[old]: the place of each name in `new`, or -1."""
    places: Mapping[str, int] = {name: place for place, name in enumerate(new)}
    return np.array([places.get(name, -1) for name in old], np.int64)


def _table(sources: list[Source], limit: int | None, reader: Reader, tag: object) -> cache.Table:
    files = [source.path for source in sources]

    def pieces() -> cache.Pieces:
        for number, path in enumerate(files):
            left = np.inf if limit is None else limit
            for batch in reader(path):
                if len(batch):
                    yield number, batch if len(batch) <= left else batch[: int(left)]
                if (left := left - len(batch)) <= 0:
                    break

    if sum(file.stat().st_size for file in files) < CACHED_FROM_BYTES:
        return cache.build(pieces(), files)
    # Named by folder and classes, so that adding a file replaces the table and leaves no old one.
    home = Path(os.path.commonpath([file.absolute() for file in files])).resolve()
    classes = sorted({source.name or "" for source in sources})
    return cache.cached((tag, str(home), classes, limit), files, pieces)


def _number_classes(sources: list[Source], table: cache.Table, numbers: dict[str, int]) -> Indices:
    """Each sketch's class, as its number in `numbers`, which grows as classes are met."""
    targets = np.empty(len(table), np.int64)
    starts = ragged.offsets_of(table.counts)
    for source, start, stop in zip(sources, starts, starts[1:], strict=False):
        names: list[str | None] = [source.name]
        places: Indices | int = 0
        if source.name is None or not source.certain:
            codes, own = np.unique(table.codes[start:stop], return_inverse=True)
            labels = [table.labels[code] or None for code in codes]
            if source.name is None or len({*labels} - {None}) > 1:
                names, places = labels, own
        if names == [None] and "part" in table.columns:  # parts are enough to learn from
            names = [ANY_CLASS]
        if None in names:
            _require_name(Source(source.path, None), int(np.argmax(places == names.index(None))))
        if stop > start:
            known = [numbers.setdefault(str(name), len(numbers)) for name in names]
            targets[start:stop] = np.array(known)[places]
    return targets


def _require_name(source: Source, record: int | None = None) -> None:
    if source.name is None:
        problem = "the drawing has no class; label it, or give a folder with one entry a class"
        raise InputError(problem, str(source.path), record)
