"""The plugin host: finds plugins by entry point and files what they announce by name."""

import logging
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from importlib import metadata
from typing import Any, Generic, TypeVar

import pluggy

from sketchzoo.errors import UnknownNameError
from sketchzoo.registry import builtin, descriptions, hooks

log = logging.getLogger(__name__)
D = TypeVar("D", bound=descriptions.Description)


@dataclass
class Plugin:
    """An installed plugin, and what went wrong with it, if anything."""

    name: str
    distribution: str = ""
    version: str = ""
    problems: list[str] = field(default_factory=list)

    def report(self, problem: str) -> None:
        self.problems.append(problem)
        log.warning("plugin %s %s", self.name, problem)


class Table(Generic[D]):
    """The descriptions of one kind by name, each with the plugin that announced it."""

    def __init__(self, kind: str, description: type[D]) -> None:
        self.kind = kind
        self.description = description
        self.entries: dict[str, D] = {}
        self.owners: dict[str, Plugin] = {}

    def add(self, entry: D, plugin: Plugin) -> None:
        if owner := self.owners.get(entry.name):
            plugin.report(f"claims the {self.kind} {entry.name!r}, which stays with {owner.name}")
        else:
            self.entries[entry.name] = entry
            self.owners[entry.name] = plugin

    def __getitem__(self, name: str) -> D:
        if name not in self.entries:
            raise UnknownNameError(self.kind, name, self.entries)
        return self.entries[name]

    def __contains__(self, name: object) -> bool:
        return name in self.entries

    def __iter__(self) -> Iterator[D]:
        return iter(self.entries.values())


class Registry:
    """Everything that the plugins announce. A broken plugin is reported and adds nothing."""

    def __init__(self) -> None:
        self.architectures = Table("architecture", descriptions.Architecture)
        self.models = Table("model", descriptions.ModelSpec)
        self.tasks = Table("task", descriptions.Task)
        self.datasets = Table("dataset", descriptions.DatasetSpec)
        self.formats = Table("format", descriptions.Format)
        self.losses = Table("loss", descriptions.Loss)
        self.augmentations = Table("augmentation", descriptions.Augmentation)
        self.commands = Table("command", descriptions.Command)
        self.plugins: list[Plugin] = []

    @property
    def tables(self) -> Mapping[str, Table[Any]]:
        return {name: table for name, table in vars(self).items() if isinstance(table, Table)}

    def add(self, plugin: Plugin, source: object) -> None:
        """File what `source` announces: an entry point, or any object with hook implementations."""
        self.plugins.append(plugin)
        try:
            module = source.load() if isinstance(source, metadata.EntryPoint) else source
            announced = list(self._announcements(module))
        except (Exception, SystemExit) as error:
            plugin.report(f"was skipped: {type(error).__name__}: {error}")
            return
        for table, entry in announced:
            table.add(entry, plugin)

    def _announcements(self, module: object) -> Iterator[tuple[Table[Any], Any]]:
        manager = pluggy.PluginManager(hooks.PROJECT)
        manager.add_hookspecs(hooks)
        manager.register(module)
        manager.check_pending()
        for name, table in self.tables.items():
            for entries in getattr(manager.hook, f"register_{name}")():
                for entry in entries:
                    if not isinstance(entry, table.description):
                        expected = table.description.__name__
                        raise TypeError(f"register_{name} gave {entry!r}; expected {expected}")
                    yield table, entry


@cache
def registry() -> Registry:
    """The registry of this process, filled on first use."""
    found = Registry()
    found.add(Plugin(hooks.PROJECT, hooks.PROJECT, metadata.version(hooks.PROJECT)), builtin)
    plugins = [
        (Plugin(point.name, point.dist.name, point.dist.version), point)
        for point in metadata.entry_points(group=hooks.PROJECT)
        if point.dist
    ]
    # The first to claim a name keeps it, so installing a plugin never changes what a name means
    # to sketchzoo's own.
    plugins.sort(key=lambda pair: (pair[0].distribution != hooks.PROJECT, pair[0].name))
    for plugin, point in plugins:
        found.add(plugin, point)
    return found
