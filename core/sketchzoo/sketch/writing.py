"""From sketch types to files."""

import gzip
from collections.abc import Callable, Iterable, Mapping
from contextlib import ExitStack
from itertools import chain
from pathlib import Path
from typing import Any

from sketchzoo.errors import InputError
from sketchzoo.files import PathLike, writing
from sketchzoo.registry import registry, resolve, signature
from sketchzoo.sketch.batch import Batch
from sketchzoo.sketch.opening import expanded, unzipped_name

GZIP_LEVEL = 6


def writer_for(suffix: str) -> Callable[..., None]:
    """The writer that plugins announce for a file suffix."""
    writers = {s: each.writer for each in registry().formats if each.writer for s in each.suffixes}
    if suffix not in writers:
        known = " ".join(sorted(writers))
        raise InputError(f"cannot write the suffix {suffix!r}; expected one of {known}")
    return resolve(writers[suffix])


def write(
    batches: Batch | Iterable[Batch],
    path: PathLike,
    defaults: Mapping[str, Any] | None = None,
    **options: Any,
) -> None:
    """Write batches to one file, atomically, in the format that its suffix names.

    `defaults` are options that a format may lack.
    """
    target = expanded(path)
    name = unzipped_name(target.name)
    suffix = Path(name).suffix.lower()
    writer = writer_for(suffix)
    _check_options(writer, suffix, options)
    taken = signature(writer).parameters
    options = {key: value for key, value in (defaults or {}).items() if key in taken} | options
    given = [batches] if isinstance(batches, Batch) else batches
    drawn = (batch.drawable() for batch in given if len(batch))
    if (first := next(drawn, None)) is None:
        raise InputError("there are no sketches to write", str(path))
    with ExitStack() as stack:
        file: Any = stack.enter_context(writing(path))
        if name != target.name:
            file = stack.enter_context(gzip.GzipFile(name, "wb", GZIP_LEVEL, file, mtime=0))
        writer(chain([first], drawn), file, **options)


def _check_options(writer: Callable[..., None], suffix: str, options: dict[str, Any]) -> None:
    parameters = [*signature(writer).parameters.values()][2:]
    if any(parameter.kind is parameter.VAR_KEYWORD for parameter in parameters):
        return
    known = [parameter.name for parameter in parameters]
    if unknown := [name for name in options if name not in known]:
        expected = f"expected one of: {', '.join(known)}" if known else "it takes none"
        raise InputError(f"{suffix} has no option {unknown[0]!r}; {expected}")
