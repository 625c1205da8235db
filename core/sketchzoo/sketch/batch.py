"""What the sketch types share: indexing, joining, comparing, saving and showing themselves."""

import dataclasses
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from sketchzoo.errors import InputError
from sketchzoo.registry import registry, resolve
from sketchzoo.sketch.ragged import Indices
from sketchzoo.sketch.showing import Showable

Names = NDArray[np.object_]


class Batch(Showable, ABC):
    """A batch of sketches. One sketch is a batch of one, and no method changes a batch in place."""

    __dataclass_fields__: ClassVar[dict[str, Any]]

    @abstractmethod
    def __len__(self) -> int: ...

    @abstractmethod
    def take(self, indices: Indices) -> Self:
        """The sketches at these non-negative indices."""

    @classmethod
    @abstractmethod
    def concat(cls, batches: Sequence[Self]) -> Self:
        """One batch with the sketches of all of these."""

    def __getitem__(self, index: int | slice | ArrayLike) -> Self:
        """Choose sketches by number, slice, list of numbers or boolean mask."""
        return self.take(as_indices(index, len(self)))

    def __iter__(self) -> Iterator[Self]:
        return (self[index] for index in range(len(self)))

    def __add__(self, other: Self) -> Self:
        return self.concat([self, other]) if type(other) is type(self) else NotImplemented

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and _same(vars(self), vars(other))

    def replace(self, **fields: Any) -> Self:
        """A copy with some fields changed."""
        return dataclasses.replace(self, **fields)

    def augment(
        self, name: str, seed: int | np.random.Generator | None = None, **options: Any
    ) -> Self:
        """Change each sketch at random with a registered augmentation."""
        function = resolve(registry().augmentations[name].function)
        return function(self, np.random.default_rng(seed), **options)


def as_indices(index: int | slice | ArrayLike, count: int) -> Indices:
    """Any way of indexing `count` items, as non-negative indices."""
    if isinstance(index, slice):
        return np.arange(*index.indices(count))
    chosen = np.atleast_1d(index)
    if chosen.dtype == bool:
        return np.arange(count)[chosen]
    if chosen.ndim > 1 or (chosen.size and chosen.dtype.kind not in "iu"):
        raise TypeError(f"got the index {index!r}; expected integers, a slice or a boolean mask")
    chosen = chosen.astype(np.int64)
    if ((chosen < -count) | (chosen >= count)).any():
        raise IndexError(f"index {index} is out of range for {count} sketches")
    return np.where(chosen < 0, chosen + count, chosen)


def column(name: str, values: Any, dtype: type, shape: tuple[int, ...]) -> NDArray[Any] | None:
    """An optional field as an array of the right type and shape."""
    if values is None:
        return None
    array: NDArray[Any] = np.asarray(values, dtype=dtype)
    if array.shape != shape:
        raise InputError(f"{name} has shape {array.shape}; expected {shape}")
    return array


def join_column(
    parts: Sequence[NDArray[Any] | None], lengths: Sequence[int], missing: Any
) -> NDArray[Any] | None:
    """Concatenate an optional field, with `missing` for the batches that lack it."""
    like = next((part for part in parts if part is not None), None)
    if like is None:
        return None
    return np.concatenate(
        [
            np.full((length, *like.shape[1:]), missing, like.dtype) if part is None else part
            for part, length in zip(parts, lengths, strict=True)
        ]
    )


def _same(a: Any, b: Any) -> bool:
    if isinstance(a, dict):
        return a.keys() == b.keys() and all(_same(a[name], b[name]) for name in a)
    if isinstance(a, np.ndarray) and isinstance(b, np.ndarray):
        return np.array_equal(a, b, equal_nan=a.dtype.kind == "f")
    return type(a) is type(b) and bool(a == b)
