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

__all__ = [
    "QUICKDRAW_NOTE",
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
    "registry",
    "resolve",
]
