"""The errors that a user can cause. Each is one line: what came, what was expected, what to do."""

from collections.abc import Callable, Iterable
from difflib import get_close_matches
from importlib.util import find_spec
from numbers import Integral

LARGEST_SEED = (1 << 63) - 1


class SketchzooError(Exception):
    """A mistake in what sketchzoo was given, as opposed to a bug in it."""


class InputError(SketchzooError, ValueError):
    """A drawing, a file, a dataset or an argument that cannot be used.

    `record` counts from 0 within `source`. Code that knows better fills them in on the way up.
    """

    def __init__(self, problem: str, source: str | None = None, record: int | None = None) -> None:
        super().__init__(problem)
        self.problem = problem
        self.source = source
        self.record = record

    def __str__(self) -> str:
        record = None if self.record is None else f"record {self.record + 1}"
        place = ", ".join(filter(None, [self.source, record]))
        return f"{place}: {self.problem}" if place else self.problem


ErrorHandler = Callable[[InputError], None]


class ModelError(SketchzooError):
    """A model that cannot be found, built, loaded, saved or shared."""


class UnknownNameError(SketchzooError, LookupError):
    """A name that is not among the known ones. The message suggests the nearest."""

    def __init__(self, kind: str, name: str, known: Iterable[str]) -> None:
        super().__init__(kind, name, sorted(known))

    def __str__(self) -> str:
        kind, name, known = self.args
        if nearest := get_close_matches(name.lower(), known, n=1):
            return f"unknown {kind} {name!r}; did you mean {nearest[0]!r}?"
        choices = ", ".join(known[:12]) + (", ..." if len(known) > 12 else "")
        return f"unknown {kind} {name!r}; expected one of: {choices or '(none is installed)'}"


def require_extra(extra: str, *packages: str) -> None:
    if not all(map(find_spec, packages)):
        raise SketchzooError(f"this needs the extra `{extra}`: pip install {' '.join(packages)}")


def whole_number(name: str, value: object, least: int, most: int) -> int:
    if not isinstance(value, Integral) or not least <= int(value) <= most:
        raise InputError(f"got {name}={value!r}; expected a whole number from {least} to {most:,}")
    return int(value)
