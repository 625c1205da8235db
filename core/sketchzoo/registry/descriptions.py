"""The cheap descriptions that plugins announce.

Code is named by a reference, `"package.module:name"`, and is imported when it is first needed.
"""

import inspect
import pkgutil
from annotationlib import Format as Annotations
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

Reference = str


def resolve(reference: Reference) -> Any:
    """Import what a reference names."""
    return pkgutil.resolve_name(reference)


def signature(function: Callable[..., Any]) -> inspect.Signature:
    """Also of a function whose annotations name what only a type checker imports."""
    return inspect.signature(function, annotation_format=Annotations.FORWARDREF)


@dataclass(frozen=True)
class Description:
    name: str


@dataclass(frozen=True, kw_only=True)
class Architecture(Description):
    """A network: a subclass of one or more task interfaces. Its first task is its main one."""

    model: Reference
    tasks: tuple[str, ...]
    summary: str = ""
    paper: str = ""
    departures: tuple[str, ...] = ()
    tiny: Mapping[str, Any] = field(default_factory=dict)
    """Settings that make the network small enough to train in seconds, for the checks."""
    examples: Reference | None = None
    """`examples() -> Dataset`: what the checks teach it, if its main task's will not do."""


@dataclass(frozen=True, kw_only=True)
class ModelSpec(Description):
    """A named model: an architecture at one size, how to train it, and where its weights are."""

    architecture: str
    settings: Mapping[str, Any] = field(default_factory=dict)
    preprocessing: Mapping[str, Any] = field(default_factory=dict)
    recipe: Mapping[str, Any] = field(default_factory=dict)
    init: str | None = None
    """The trained model that its training starts from, unless the user names another."""
    weights: Path | str | None = None
    """A model folder, a Hub repository as `"owner/repo@revision"`, or None if there are none."""
    published: Mapping[str, float] = field(default_factory=dict)
    """The paper's figures as fractions, by what they measure."""
    notes: tuple[str, ...] = ()
    """Sentences that, with `published`, `sketchzoo ship` puts on the card."""
    default_for: tuple[str, ...] = ()
    """The tasks that use this model when the user names none."""


@dataclass(frozen=True, kw_only=True)
class Task(Description):
    """A task interface: a subclass of `sketchzoo.hub.model.Model`."""

    interface: Reference
    checks: Reference | None = None
    """The task's own conformance checks."""
    calls: tuple[str, ...] = ()
    """The methods that `sketchzoo run` offers, the main one first. Their results have `save`."""


@dataclass(frozen=True, kw_only=True)
class DatasetSpec(Description):
    """A dataset layout."""

    loader: Reference
    """`loader(root: Path | None, split: str, **options) -> Dataset`"""
    detector: Reference | None = None
    """`detector(root: Path) -> bool`. A layout without one takes the paths that no other claims."""


@dataclass(frozen=True, kw_only=True)
class Format(Description):
    """A file format. The core opens, unzips and atomically replaces the files."""

    suffixes: tuple[str, ...]
    reader: Reference | None = None
    """`reader(file: BinaryIO, name: str) -> Iterator[StrokeSeq | Raster]`"""
    writer: Reference | None = None
    """`writer(batches: Iterable[StrokeSeq | Raster], file: BinaryIO, **options) -> None`"""
    signature: bytes | None = None
    """A regular expression that the start of such a file matches."""


@dataclass(frozen=True, kw_only=True)
class Loss(Description):
    """What a recipe minimises: a subclass of `sketchzoo.nn.Objective`."""

    objective: Reference


@dataclass(frozen=True, kw_only=True)
class Augmentation(Description):
    """A random change to a batch of sketches."""

    function: Reference
    """`function(sketches, rng: numpy.random.Generator, **options) -> sketches`"""
    pictures: bool = True
    """Whether it takes a `Raster`. If not, training traces pictures first."""


@dataclass(frozen=True, kw_only=True)
class Command(Description):
    """A subcommand of `sketchzoo`: a function whose parameters are annotated for typer."""

    function: Reference
    help: str = ""
