"""Choosing a split, some classes, or the first few examples of each."""

import dataclasses
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sketchzoo import InputError
from sketchzoo.datasets import Dataset
from sketchzoo.errors import UnknownNameError
from sketchzoo.sketch import ragged
from sketchzoo.sketch.ragged import Indices
from sketchzoo_datasets.collecting import renumbering


def require_root(root: Path | None, dataset: str) -> Path:
    if root is None:
        raise InputError(f"{dataset} cannot be downloaded; give root, the folder that holds it")
    return root


def require_split(split: str, splits: Collection[str], root: Path | None) -> None:
    if split not in splits:
        problem = f"got the split {split!r}; expected one of: {', '.join(splits)}"
        raise InputError(problem, None if root is None else str(root))


def lines(path: Path) -> list[str]:
    """The entries of a list with one a line."""
    try:
        text = path.read_text("utf-8-sig")
    except UnicodeDecodeError:
        raise InputError("the text is not UTF-8; save it as UTF-8", str(path)) from None
    return [line.strip() for line in text.splitlines() if line.strip()]


def ragged_column(rows: list[Any]) -> NDArray[np.object_]:
    """A column of `extras` whose rows differ in length."""
    return np.fromiter(rows, object, len(rows))


def places(data: Dataset) -> Indices:
    """[examples]: how many examples of the same class come before each."""
    order = np.argsort(data.targets, kind="stable")
    found = np.empty(len(data), np.int64)
    found[order] = ragged.positions(ragged.offsets_of(np.bincount(data.targets)))
    return found


def with_classes(data: Dataset, classes: Iterable[str]) -> Dataset:
    """The examples of these classes, numbered in their sorted order."""
    names = tuple(sorted(set(classes)))
    if names == data.classes:
        return data
    targets = renumbering(data.classes, names)[data.targets]
    renumbered = dataclasses.replace(data, classes=names, targets=targets)
    return renumbered if (targets >= 0).all() else renumbered[targets >= 0]


@dataclass(frozen=True)
class Choice:
    """The options that every dataset takes."""

    classes: frozenset[str] | None
    per_class: int | None

    @classmethod
    def of(cls, classes: Iterable[str] | None, per_class: int | None) -> Choice:
        if per_class is not None and not (
            isinstance(per_class, int | np.integer) and per_class > 0
        ):
            raise InputError(f"got per_class={per_class!r}; expected a whole number from 1 up")
        if classes is None:
            return cls(None, per_class)
        names = [classes] if isinstance(classes, str) else classes
        names = list(names) if isinstance(names, Iterable) else []
        if not names or not all(isinstance(name, str) for name in names):
            raise InputError(f"got classes={classes!r}; expected a list of class names")
        return cls(frozenset(names), per_class)

    def among(self, known: Iterable[str]) -> list[str]:
        """The chosen classes, sorted, which must all be known."""
        names = set(known)
        for name in sorted((self.classes or names) - names):
            raise UnknownNameError("class", name, names)
        return sorted(self.classes or names)

    def apply(self, data: Dataset, known: Iterable[str] = ()) -> Dataset:
        """`known` adds the classes of other splits, so that all splits number classes alike."""
        data = with_classes(data, self.among([*data.classes, *known]))
        return data if self.per_class is None else data[places(data) < self.per_class]
