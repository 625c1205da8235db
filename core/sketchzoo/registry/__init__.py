"""What plugins announce, and the host that collects it. Nothing here imports torch or numpy."""

from sketchzoo.registry.descriptions import (
    Architecture,
    Augmentation,
    Command,
    DatasetSpec,
    Format,
    Loss,
    ModelSpec,
    Task,
    resolve,
    signature,
)
from sketchzoo.registry.embedded import QUICKDRAW_NOTE, embedded
from sketchzoo.registry.hooks import hookimpl
from sketchzoo.registry.host import Registry, registry
from sketchzoo.registry.recipes import (
    FROZEN,
    SKETCHY_NOTE,
    SKETCHY_UNSEEN,
    SPG_NOTE,
    SURVEY,
    TINY_BACKBONE,
    parts_recipe,
    passes,
    quickdraw_414k,
    recipe,
    stage,
)

__all__ = [
    "FROZEN",
    "QUICKDRAW_NOTE",
    "SKETCHY_NOTE",
    "SKETCHY_UNSEEN",
    "SPG_NOTE",
    "SURVEY",
    "TINY_BACKBONE",
    "Architecture",
    "Augmentation",
    "Command",
    "DatasetSpec",
    "Format",
    "Loss",
    "ModelSpec",
    "Registry",
    "Task",
    "embedded",
    "hookimpl",
    "parts_recipe",
    "passes",
    "quickdraw_414k",
    "recipe",
    "registry",
    "resolve",
    "signature",
    "stage",
]
