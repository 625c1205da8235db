"""Datasets: sketches with their classes. Plugins supply the layouts."""

import dataclasses
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Protocol, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from sketchzoo.errors import InputError
from sketchzoo.files import PathLike
from sketchzoo.registry import registry, resolve, signature
from sketchzoo.sketch import Names, Sketches
from sketchzoo.sketch.batch import as_indices
from sketchzoo.sketch.ragged import Indices

AT_A_TIME = 1024


class SketchStore(Protocol):
    """Sketches that are fetched by index: a batch in memory, a mapped cache, or files on disk."""

    def __len__(self) -> int: ...

    def take(self, indices: Indices, /) -> Sketches: ...


@dataclass(frozen=True)
class Origin:
    """Where a dataset comes from, as the cards of the models trained on it will say."""

    name: str
    credit: str = ""
    terms: str = "not stated"
    license: str | None = None
    """The Hub's identifier for the terms, such as `cc-by-4.0`, if they are known."""


@dataclass(frozen=True, repr=False)
class Dataset:
    """One split of a dataset. Indexing chooses examples without reading them."""

    origin: Origin
    split: str
    store: SketchStore
    classes: tuple[str, ...]
    targets: Indices
    """[examples]: the index in `classes` of each sketch's class."""
    extras: Mapping[str, NDArray[Any]] = field(default_factory=dict)
    """Other columns, each with one row an example, such as the path of a paired photo."""
    rows: Indices | None = None
    """[examples]: where each example is in `store`, if they are not all of it in order."""
    gallery: Callable[[], Gallery] | None = None
    """Loads what the sketches search in, where the dataset says so."""
    changed: bool = False
    """Whether the sketches are changed at random as they are read."""

    def __len__(self) -> int:
        return len(self.targets)

    def __repr__(self) -> str:
        counts = f"sketches={len(self)}, classes={len(self.classes)}"
        return f"Dataset({self.origin.name!r}, split={self.split!r}, {counts})"

    def __getitem__(self, index: int | slice | ArrayLike) -> Self:
        chosen = as_indices(index, len(self))
        return dataclasses.replace(
            self,
            targets=self.targets[chosen],
            extras={name: values[chosen] for name, values in self.extras.items()},
            rows=chosen if self.rows is None else self.rows[chosen],
        )

    @property
    def sketches(self) -> Sketches:
        """The sketches themselves, read into memory."""
        every = as_indices(slice(None), len(self))
        return self.store.take(every if self.rows is None else self.rows)

    def take(self, indices: Indices, /) -> Sketches:
        """A dataset can be the store of another."""
        return self[indices].sketches

    def stream(self) -> Iterator[Sketches]:
        """`sketches`, piece by piece."""
        return (self[at : at + AT_A_TIME].sketches for at in range(0, len(self), AT_A_TIME))

    def numbered(self) -> Self:
        """With each example's place here in `extras["example"]`, which a batch of them keeps."""
        return dataclasses.replace(self, extras={**self.extras, "example": np.arange(len(self))})


@dataclass(frozen=True)
class Gallery:
    """What a split's sketches search in."""

    kind: str
    items: Dataset | Names
    """Sketches, or whatever an embedder takes for this kind, such as the paths of photos.

    `extras[kind]` of the split has the item that each sketch shows, or None.
    """
    labels: Names
    """[items]: the class of each."""
    fine: bool = False
    """Whether a sketch seeks its very item among those of its class, and not just the class."""

    @classmethod
    def of(cls, sketches: Dataset) -> Self:
        return cls("sketch", sketches, np.array(sketches.classes, object)[sketches.targets])

    def __len__(self) -> int:
        return len(self.labels)

    def only(self, classes: Iterable[str]) -> Self:
        kept = np.isin(self.labels.astype(str), [*classes])
        return dataclasses.replace(self, items=self.items[kept], labels=self.labels[kept])

    def places(self, items: Iterable[Any]) -> Indices:
        """Where each of these is in the gallery, or -1."""
        known = {item: place for place, item in enumerate(np.asarray(self.items))}
        return np.array([known.get(item, -1) for item in items], np.int64)

    def pairs(self, examples: Dataset) -> Indices:
        """[examples]: the place of the item that each shows, or -1."""
        if self.kind not in examples.extras:
            return np.full(len(examples), -1)
        return self.places(examples.extras[self.kind])


def load(name: str, root: PathLike | None = None, split: str = "train", **options: Any) -> Dataset:
    """Load one split of a registered dataset from `root`."""
    loader = resolve(registry().datasets[name].loader)
    try:
        signature(loader).bind(root, split, **options)
    except TypeError as error:
        known = ", ".join(list(signature(loader).parameters)[2:]) or "none"
        raise InputError(f"the dataset {name} {error}; its options are: {known}") from None
    return loader(None if root is None else _existing(root), split, **options)


def detect(root: PathLike) -> str:
    """The name of the dataset whose layout `root` has."""
    path = _existing(root)
    for spec in sorted(registry().datasets, key=lambda spec: spec.detector is None):
        if spec.detector is None or resolve(spec.detector)(path):
            return spec.name
    raise InputError("no installed dataset has this layout; see docs/datasets.md", str(root))


def _existing(root: PathLike) -> Path:
    path = Path(root).expanduser()
    if not path.exists():
        raise InputError("no such file or folder; expected a dataset", str(root))
    return path
