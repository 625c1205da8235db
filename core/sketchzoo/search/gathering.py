"""From what a caller gives an index to the files and the things in memory that it stands for."""

import os
from collections.abc import Iterator, Set, ValuesView
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from sketchzoo.datasets import Dataset
from sketchzoo.errors import ErrorHandler, InputError
from sketchzoo.files import PathLike
from sketchzoo.sketch import read
from sketchzoo.sketch.opening import expanded
from sketchzoo.tasks import Embedder

Stamp = tuple[int, int]
"""A file's size, and the time of its last change in nanoseconds."""


class Gathered(NamedTuple):
    paths: list[str]
    """As they were given, but absolute."""
    files: dict[str, Stamp | None]
    title: str
    things: Any
    """What is in memory, as something with a length that can be indexed."""


def gather(source: Any, model: Embedder, kind: str, skip: ErrorHandler) -> Gathered:
    if isinstance(source, Dataset) and kind != "sketch":
        if not source.gallery or (gallery := source.gallery()).kind != kind:
            raise InputError(f"{source.origin.name} has no {kind}s; add kind='sketch'")
        source = gallery.items
    given = listed(source)
    paths = [absolute(each) for each in given if is_path(each)]
    found: list[PathLike] = []
    for path in paths:
        try:
            found += model.files(path, kind, skip)
        except InputError as error:
            skip(error)
    files = {absolute(file): _stamp(Path(file)) for file in found}
    if not (others := [each for each in given if not is_path(each)]):
        return Gathered(paths, files, "", ())
    other = others[0] if len(given) == 1 else others
    if isinstance(other, Dataset):
        return Gathered(paths, files, f"{other.origin.name} {other.split}", other)
    return Gathered(
        paths, files, "memory", read(other) if kind == "sketch" else [*model.each(other)]
    )


def absolute(path: Any) -> str:
    """Links are left as they are, so that a match is in the folder that was indexed."""
    if not is_path(path) or not os.fspath(path):
        raise InputError(f"got {path!r:.60}; expected the path of a file or a folder")
    return os.path.abspath(expanded(path))  # noqa: PTH100


def is_path(source: Any) -> bool:
    return isinstance(source, str | os.PathLike)


def listed(source: Any) -> list[Any]:
    """The members of collections that have paths among them. Anything else is one source."""
    names = isinstance(source, np.ndarray) and source.dtype.kind in "OU"
    if names or isinstance(source, Iterator | Set | ValuesView):
        source = [*source]
    if not _has_path(source):
        return [] if isinstance(source, list) and not source else [source]
    return [each for part in source for each in ([part] if is_path(part) else listed(part))]


def is_gone(source: str) -> bool:
    """A file in a folder that cannot be read may well be there."""
    try:
        Path(source).lstat()
    except OSError as error:
        return isinstance(error, FileNotFoundError | NotADirectoryError)
    return False


def _has_path(source: Any) -> bool:
    """Among its members, or within the first, which spares a walk through lists of points."""
    if not isinstance(source, list | tuple) or not source:
        return False
    return any(map(is_path, source)) or _has_path(source[0])


def _stamp(file: Path) -> Stamp | None:
    try:
        status = file.stat()
    except OSError, ValueError:  # Reading it will say what is wrong.
        return None
    return status.st_size, status.st_mtime_ns
