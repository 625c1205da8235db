"""Plugins that exist for one test."""

from contextlib import contextmanager
from types import SimpleNamespace

from sketchzoo import hookimpl
from sketchzoo.registry import registry
from sketchzoo.registry.host import Plugin


def announcing(**tables):
    """An object with a hook for each table: `announcing(models=[ModelSpec(...)])`."""

    def hook(entries):
        return hookimpl(lambda: entries)

    return SimpleNamespace(**{f"register_{name}": hook(each) for name, each in tables.items()})


@contextmanager
def plugged(**tables):
    """Within the block, the plugin `throwaway` announces these."""
    plugin = Plugin("throwaway", "throwaway", "1")
    try:
        registry().add(plugin, announcing(**tables))
        yield plugin
    finally:
        registry.cache_clear()
