"""Pretrained models for free-hand sketches, behind one call.

Names are imported on first use, so importing this package loads neither torch nor numpy.
"""

import os
from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from sketchzoo import datasets as datasets
    from sketchzoo.errors import InputError as InputError
    from sketchzoo.errors import ModelError as ModelError
    from sketchzoo.errors import SketchzooError as SketchzooError
    from sketchzoo.hub.loading import create as create
    from sketchzoo.hub.loading import load as load
    from sketchzoo.registry import hookimpl as hookimpl
    from sketchzoo.registry.listing import list_models as list_models
    from sketchzoo.search import Index as Index
    from sketchzoo.sketch import Raster as Raster
    from sketchzoo.sketch import SketchGraph as SketchGraph
    from sketchzoo.sketch import StrokeSeq as StrokeSeq
    from sketchzoo.sketch import read as read
    from sketchzoo.training import evaluate as evaluate
    from sketchzoo.training import finetune as finetune
    from sketchzoo.training import robustness as robustness
    from sketchzoo.training import train as train

_HOMES = {
    "Index": "search",
    "InputError": "errors",
    "ModelError": "errors",
    "Raster": "sketch",
    "SketchGraph": "sketch",
    "SketchzooError": "errors",
    "StrokeSeq": "sketch",
    "create": "hub.loading",
    "evaluate": "training",
    "finetune": "training",
    "hookimpl": "registry",
    "list_models": "registry.listing",
    "load": "hub.loading",
    "read": "sketch",
    "robustness": "training",
    "train": "training",
}
_SUBMODULES = ("datasets", "testing")

__all__ = [*_HOMES, *_SUBMODULES]

# Some set the Hub's timeout to years, meaning none. Its client overflows beyond 24 days.
if (_wait := os.environ.get("HF_HUB_ETAG_TIMEOUT", "")).isdecimal():
    os.environ["HF_HUB_ETAG_TIMEOUT"] = str(min(int(_wait), 86_400))


def __getattr__(name: str) -> Any:
    if name in _HOMES:
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
    if name in _SUBMODULES:
        return import_module(f"{__name__}.{name}")
    if name == "__version__":
        return import_module("importlib.metadata").version(__name__)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
