"""What an index holds: for each of its vectors, a source and a record within that."""

import itertools
from collections.abc import Callable, Iterable, Iterator, Set
from dataclasses import dataclass, field
from pathlib import PurePath
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sketchzoo.search.gathering import Stamp
from sketchzoo.sketch.ragged import Indices


@dataclass
class Items:
    sources: list[str] = field(default_factory=list)
    """Absolute paths, and names in angle brackets for what came from no file."""
    places: Indices = field(default_factory=lambda: np.empty((0, 2), np.int64))
    """[items, 2]: the place in `sources`, and the record."""
    stamps: dict[str, Stamp | None] = field(default_factory=dict)
    """Of the files, as they were when they were read."""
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
        self.stamps = {name: each for name, each in self.stamps.items() if not unwanted(name)}
        self.places = self.places[kept]
        self.places[:, 0] = (stays.cumsum() - 1)[self.places[:, 0]]
        return kept

    def within(self, names: Set[str]) -> dict[str, Set[str]]:
        """The sources that are one of these names or lie below one, each with those names."""
        found = {each: names & {each, *map(str, PurePath(each).parents)} for each in self.sources}
        return {source: above for source, above in found.items() if above}

    def count(self, sources: Set[str]) -> int:
        """How many items these have."""
        return int(
            np.array([each in sources for each in self.sources], bool)[self.places[:, 0]].sum()
        )

    def unused_names(self, title: str) -> Iterator[str]:
        taken = {*self.sources}
        names = (f"<{title}>" if n == 1 else f"<{title} {n}>" for n in itertools.count(1))
        return (name for name in names if name not in taken)
