"""File formats for sketches."""

from collections.abc import Iterator

from sketchzoo import hookimpl
from sketchzoo.registry import Format
from sketchzoo_formats import pictures, records, vector


@hookimpl
def register_formats() -> Iterator[Format]:
    yield from (*records.FORMATS, *vector.FORMATS, *pictures.FORMATS)
