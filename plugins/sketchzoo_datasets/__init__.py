"""The field's datasets."""

from collections.abc import Iterator

from sketchzoo import hookimpl
from sketchzoo.registry import DatasetSpec


@hookimpl
def register_datasets() -> Iterator[DatasetSpec]:
    yield DatasetSpec("quickdraw", loader=f"{__name__}.quickdraw:load")
