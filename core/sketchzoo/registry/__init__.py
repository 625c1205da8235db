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
)
from sketchzoo.registry.embedded import QUICKDRAW_NOTE, embedded
from sketchzoo.registry.hooks import hookimpl
from sketchzoo.registry.host import Registry, registry
from sketchzoo.registry.recipes import SPG_NOTE, SURVEY, parts_recipe, quickdraw_414k, recipe, stage

__all__ = [
    "QUICKDRAW_NOTE",
    "SPG_NOTE",
    "SURVEY",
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
    "quickdraw_414k",
    "recipe",
    "registry",
    "resolve",
    "stage",
]
