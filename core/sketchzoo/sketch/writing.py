"""From sketch types to files."""

import gzip
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from sketchzoo.errors import UnknownNameError
from sketchzoo.files import PathLike, replacing
from sketchzoo.registry import registry, resolve
from sketchzoo.sketch.batch import Batch


def writer_for(suffix: str) -> Callable[..., None]:
    """The writer that plugins announce for a file suffix."""
    writers = {s: each.writer for each in registry().formats if each.writer for s in each.suffixes}
    if suffix not in writers:
        raise UnknownNameError("output format", suffix, writers)
    return resolve(writers[suffix])


def write(batches: Iterable[Batch], path: PathLike, **options: Any) -> None:
    """Write batches to one file, atomically, in the format that its suffix names."""
    name = Path(path).name.lower()
    writer = writer_for(Path(name.removesuffix(".gz")).suffix)
    opener: Callable[..., Any] = gzip.open if name.endswith(".gz") else open
    with replacing(path) as draft, opener(draft, "wb") as file:
        writer(batches, file, **options)
