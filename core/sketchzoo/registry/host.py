"""The plugin host: finds plugins by entry point and files what they announce by name."""

import logging
import pkgutil
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import redirect_stdout
from dataclasses import dataclass, field, fields
from functools import cache
from importlib import metadata
from typing import Any

import pluggy

from sketchzoo.errors import SketchzooError, UnknownNameError
from sketchzoo.registry import builtin, descriptions, hooks

log = logging.getLogger(__name__)


class PluginError(SketchzooError):
    """Code that a plugin announced, and that cannot be imported."""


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


class Table[D: descriptions.Description]:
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
        # The tables are filled in this order, so each comes after those that it refers to.
        self.tasks = Table("task", descriptions.Task)
        self.architectures = Table("architecture", descriptions.Architecture)
        self.models = Table("model", descriptions.ModelSpec)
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
        self.add_all([(plugin, source)])

    def add_all(self, sources: Sequence[tuple[Plugin, object]]) -> None:
        """File several plugins, which may build on each other whatever their order."""
        self.plugins += [plugin for plugin, _ in sources]
        announced = [(plugin, self._announcements(plugin, source)) for plugin, source in sources]
        for name, table in self.tables.items():
            for plugin, own in announced:
                for entry in own.get(name, ()):
                    if lack := self._lack(entry, own):
                        plugin.report(f"loses the {table.kind} {entry.name!r}, which {lack}")
                    else:
                        table.add(entry, plugin)

    def added_by(self, plugin: Plugin) -> dict[str, list[str]]:
        """The names that a plugin holds, by table."""
        held = {
            kind: [name for name, owner in table.owners.items() if owner is plugin]
            for kind, table in self.tables.items()
        }
        return {kind: names for kind, names in held.items() if names}

    def _announcements(self, plugin: Plugin, source: object) -> dict[str, list[Any]]:
        try:
            # What a plugin prints must not end up among a command's results.
            with redirect_stdout(sys.stderr):
                manager = _manager(source)
                return {name: [*_entries(manager, name, it)] for name, it in self.tables.items()}
        except (Exception, SystemExit) as error:
            plugin.report(f"was skipped: {_one_line(error)}")
            return {}

    def _lack(self, entry: object, own: Mapping[str, list[Any]]) -> str | None:
        """What an entry refers to and cannot have, given all that its plugin announces."""
        if isinstance(entry, descriptions.Architecture):
            for task in entry.tasks:
                if task not in self.tasks:
                    return f"needs the task {task!r}; install the plugin that has it"
        if isinstance(entry, descriptions.ModelSpec):
            name = entry.architecture
            if name not in self.architectures:
                return f"needs the architecture {name!r}; install the plugin that has it"
            meant = [each for each in own["architectures"] if each.name == name]
            if meant and self.architectures[name] not in meant:
                return f"would be built from another plugin's architecture {name!r}"
        return None


def _manager(source: object) -> pluggy.PluginManager:
    module = source.load() if isinstance(source, metadata.EntryPoint) else source
    manager = pluggy.PluginManager(hooks.PROJECT)
    manager.add_hookspecs(hooks)
    manager.register(module)
    manager.check_pending()
    for name, hook in vars(manager.hook).items():
        if hasattr(module, name) and not hook.get_hookimpls():
            raise TypeError(f"{name} is not marked; put @sketchzoo.hookimpl above it")
    return manager


def _entries[D: descriptions.Description](
    manager: pluggy.PluginManager, name: str, table: Table[D]
) -> Iterator[D]:
    for entries in getattr(manager.hook, f"register_{name}")():
        for entry in entries:
            if not isinstance(entry, table.description):
                expected = table.description.__name__
                raise TypeError(f"register_{name} gave {entry!r}; expected {expected}")
            _check_fields(entry)
            yield entry


def _check_fields(entry: descriptions.Description) -> None:
    """Catch the slips that would otherwise break commands that go through every entry."""
    for each in fields(entry):
        value = getattr(entry, each.name)
        if each.type == tuple[str, ...]:
            fits = isinstance(value, tuple | list) and all(isinstance(it, str) for it in value)
            expected = "a tuple of strings"
        elif each.type in (str, str | None):
            fits = isinstance(value, str) or (value is None and each.default is None)
            expected = "a string"
        else:
            continue
        if not fits or (each.name in ("name", "tasks") and not value):
            raise TypeError(f"{entry.name!r} has {each.name}={value!r}; expected {expected}")


def _one_line(error: BaseException) -> str:
    return " ".join(f"{type(error).__name__}: {error}".split())


def resolve(reference: descriptions.Reference) -> Any:
    """Import what a reference names. If that fails, the error names the plugin that gave it."""
    try:
        return pkgutil.resolve_name(reference)
    except (Exception, SystemExit) as error:
        for table in registry().tables.values():
            for entry in table:
                if reference in vars(entry).values():
                    raise PluginError(
                        f"plugin {table.owners[entry.name].name} cannot load its {table.kind} "
                        f"{entry.name!r} ({_one_line(error)}); mend or uninstall the plugin"
                    ) from error
        raise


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
    found.add_all(plugins)
    return found
