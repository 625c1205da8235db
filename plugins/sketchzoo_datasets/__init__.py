"""The field's datasets, and folders of your own."""

from collections.abc import Iterator

from sketchzoo import hookimpl
from sketchzoo.registry import DatasetSpec


@hookimpl
def register_datasets() -> Iterator[DatasetSpec]:
    for name in ("spg", "sketchy", "qmul", "scenes", "shrec13", "tu-berlin", "quickdraw"):
        module = f"{__name__}.{name.replace('-', '_')}"
        yield DatasetSpec(name, loader=f"{module}:load", detector=f"{module}:detect")
    both = f"{__name__}.extended"
    yield DatasetSpec("sketchy+quickdraw", loader=f"{both}:load", detector=f"{both}:detect")
    yield DatasetSpec("folder", loader=f"{__name__}.folder:load")
