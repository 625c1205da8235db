"""What an index holds: for each of its vectors, a source and a record within that."""

import os
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import count
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sketchzoo.datasets import Dataset
from sketchzoo.sketch import read
from sketchzoo.sketch.opening import expanded
from sketchzoo.sketch.photos import each_photo
from sketchzoo.sketch.ragged import Indices


@dataclass
class Items:
    sources: list[str] = field(default_factory=list)
    """Absolute paths, and names in angle brackets for what came from no file."""
    places: Indices = field(default_factory=lambda: np.empty((0, 2), np.int64))
    """[items, 2]: the place in `sources`, and the record."""
    held: dict[str, Any] = field(default_factory=dict)
    """What came from no file, by its name. It is only for showing, and is not saved."""

    def extend(self, runs: Iterable[tuple[str, int, int]]) -> None:
        """Each run is a source, its first record and a count."""
        number = {source: place for place, source in enumerate(self.sources)}
        rows = [
            np.column_stack(
                [[number.setdefault(source, len(number))] * size, start + np.arange(size)]
            )
            for source, start, size in runs
        ]
        self.sources, self.places = [*number], np.concatenate([self.places, *rows])

    def drop(self, unwanted: Callable[[str], bool]) -> NDArray[np.bool_]:
        """Forget these sources, and say which items stay."""
        stays = np.array([not unwanted(source) for source in self.sources], bool)
        kept = stays[self.places[:, 0]]
        self.sources = [source for source, stay in zip(self.sources, stays, strict=True) if stay]
        self.held = {name: each for name, each in self.held.items() if not unwanted(name)}
        self.places = self.places[kept]
        self.places[:, 0] = (stays.cumsum() - 1)[self.places[:, 0]]
        return kept

    def unused_name(self, title: str) -> str:
        names = (f"<{title}>" if n == 1 else f"<{title} {n}>" for n in count(1))
        return next(name for name in names if name not in self.sources)


def absolute(path: Any) -> str:
    """Links are left as they are, so that a match is in the folder that was indexed."""
    return os.path.abspath(expanded(path))  # noqa: PTH100


def is_path(source: Any) -> bool:
    return isinstance(source, str | os.PathLike)


def listed(source: Any) -> list[Any]:
    """The members of a list that has paths among them. Anything else is one source."""
    if isinstance(source, Iterator) or (
        isinstance(source, np.ndarray) and source.dtype.kind in "OU"
    ):
        source = [*source]
    return [*source] if isinstance(source, list | tuple) and any(map(is_path, source)) else [source]


def in_memory(source: Any, kind: str) -> Any:
    """A source that is no file, as something with a length that can be indexed."""
    if isinstance(source, Dataset):
        return source
    return read(source) if kind == "sketch" else [*each_photo(source)]
