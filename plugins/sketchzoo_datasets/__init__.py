"""The field's datasets, and folders of your own."""

from collections.abc import Iterator

from sketchzoo import hookimpl
from sketchzoo.registry import DatasetSpec


@hookimpl
def register_datasets() -> Iterator[DatasetSpec]:
    for name in ("spg", "sketchy", "qmul", "tu-berlin", "quickdraw"):
        module = f"{__name__}.{name.replace('-', '_')}"
        yield DatasetSpec(name, loader=f"{module}:load", detector=f"{module}:detect")
    yield DatasetSpec("folder", loader=f"{__name__}.folder:load")
