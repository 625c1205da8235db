"""The hooks that a plugin may implement. Each returns or yields descriptions, and does no work."""

from collections.abc import Iterable

import pluggy

from sketchzoo.registry import descriptions

PROJECT = "sketchzoo"
hookspec = pluggy.HookspecMarker(PROJECT)
hookimpl = pluggy.HookimplMarker(PROJECT)


@hookspec
def register_architectures() -> Iterable[descriptions.Architecture]:
    """Announce networks."""
    return ()


@hookspec
def register_models() -> Iterable[descriptions.ModelSpec]:
    """Announce named models, with or without weights."""
    return ()


@hookspec
def register_tasks() -> Iterable[descriptions.Task]:
    """Announce task interfaces."""
    return ()


@hookspec
def register_datasets() -> Iterable[descriptions.DatasetSpec]:
    """Announce dataset layouts."""
    return ()


@hookspec
def register_formats() -> Iterable[descriptions.Format]:
    """Announce file formats."""
    return ()


@hookspec
def register_losses() -> Iterable[descriptions.Loss]:
    """Announce losses that recipes can name."""
    return ()


@hookspec
def register_augmentations() -> Iterable[descriptions.Augmentation]:
    """Announce augmentations that recipes can name."""
    return ()


@hookspec
def register_commands() -> Iterable[descriptions.Command]:
    """Announce subcommands."""
    return ()
