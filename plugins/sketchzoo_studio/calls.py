"""What a model can be asked, read from its tasks and the signatures of their methods.

A request chooses among these calls only. Text reaches a model only as one of a list of choices,
so no argument can name a file.
"""

import inspect
import math
import os
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints
from weakref import WeakKeyDictionary

import msgspec
import pydantic
from PIL import Image

from sketchzoo import InputError, Raster, StrokeSeq
from sketchzoo.errors import UnknownNameError
from sketchzoo.registry import registry, signature
from sketchzoo.tasks import Abstractor, Generator, Model, Segmenter
from sketchzoo_studio.drawings import Drawing

Kind = Literal["drawing", "label", "labels", "choice", "switch", "integer", "number"]
FURTHER_CALLS = {
    "recognition": ("predict",),
    "embedding": ("embed",),
    "hashing": ("hash",),
    "generation": ("sample",),
}
"""Beside a task's `calls`, which are those that make a file from a file."""
LABELS = ("label", "category", "goal")
COLORS = ("black", "gray", "saddlebrown", "tan", "firebrick", "gold", "green", "navy", "pink")
BOUNDS = {
    "keep": (0.05, 1),
    "threshold": (0, 1),
    "temperature": (0, 2),
    "n": (1, 16),
    "steps": (2, 16),
}
"""For arguments of these names whose default lies within. `msgspec.Meta` can state others."""
DRAWINGS = (Any, inspect.Parameter.empty, StrokeSeq, Raster, Image.Image, os.PathLike)
NUMBERS: dict[Kind, type] = {"switch": bool, "integer": int, "number": float}


@dataclass(frozen=True)
class Parameter:
    name: str
    kind: Kind
    required: bool
    default: Any = None
    choices: tuple[Any, ...] = ()
    least: float | None = None
    most: float | None = None

    def checked(self, value: Any) -> Any:
        """A value of a request, as the method takes it."""
        try:
            return self._converted(value)
        except msgspec.ValidationError as error:
            raise InputError(f"{self.name}: {error}") from None
        except pydantic.ValidationError as error:
            problem = error.errors()[0]["msg"]
            raise InputError(f"{self.name}: {problem}; expected strokes or file in it") from None

    def _converted(self, value: Any) -> Any:
        if self.kind == "drawing":
            return Drawing.model_validate(value).source()
        if self.kind in ("label", "labels"):  # The model looks them up among its own.
            return msgspec.convert(value, str if self.kind == "label" else list[str])
        if self.kind == "choice":
            if value not in self.choices:
                raise UnknownNameError(self.name, str(value), map(str, self.choices))
            return value
        number: Any = msgspec.convert(value, NUMBERS[self.kind])
        least = -math.inf if self.least is None else self.least
        most = math.inf if self.most is None else self.most
        if not least <= number <= most:
            raise InputError(f"got {self.name}={number}; expected {least} to {most}")
        return number


@dataclass(frozen=True)
class Call:
    name: str
    task: str | None
    takes_drawing: bool
    parameters: tuple[Parameter, ...]
    """Those after the drawing."""

    def __call__(self, model: Model, drawing: Drawing, given: Mapping[str, Any]) -> Any:
        known = {each.name: each for each in self.parameters}
        if strange := given.keys() - known.keys():
            raise UnknownNameError("argument", min(strange), known)
        values = {name: known[name].checked(it) for name, it in given.items() if it is not None}
        if absent := [name for name, it in known.items() if it.required and name not in values]:
            raise InputError(f"{self.name} of {model.config.name} needs the argument {absent[0]}")
        sources = [drawing.source()] if self.takes_drawing else []
        result = getattr(model, self.name)(*sources, **values)
        return model.preprocessing.shown(result) if self.name == "view" else result


_described: WeakKeyDictionary[Model, dict[str, Call]] = WeakKeyDictionary()


def calls_of_task(task: str) -> tuple[str, ...]:
    return (*registry().tasks[task].calls, *FURTHER_CALLS.get(task, ()))


def calls_of(model: Model) -> dict[str, Call]:
    if model not in _described:
        tasks = registry().architectures[model.config.architecture].tasks
        named = [(name, task) for task in tasks for name in calls_of_task(task)]
        calls = [_call(model, name, task) for name, task in [*named, ("view", None)]]
        _described[model] = {call.name: call for call in calls if call}
    return _described[model]


def _call(model: Model, name: str, task: str | None) -> Call | None:
    """None if the model lacks it, or if it needs an argument that a request cannot hold."""
    if name in ("reconstruct", "interpolate") and _inherits(model, Generator, "posterior"):
        return None
    method, hints = getattr(model, name), {}
    with suppress(NameError):
        hints = get_type_hints(method, include_extras=True)
    found = []
    for each in signature(method).parameters.values():
        if each.kind in (each.VAR_POSITIONAL, each.VAR_KEYWORD):
            continue
        if parameter := _parameter(each, hints.get(each.name, Any)):
            found.append(parameter)
        elif each.default is each.empty:
            return None
    drawn = bool(found) and found[0].kind == "drawing" and found[0].required
    suited = (_suited(model, each, drawn) for each in found[drawn:])
    return Call(name, task, drawn, (*filter(None, suited),))


def _parameter(declared: inspect.Parameter, annotation: Any) -> Parameter | None:
    name, required = declared.name, declared.default is declared.empty
    default = None if required else declared.default
    members = [*_members(annotation)]
    notes = [each for each in members if isinstance(each, msgspec.Meta)]
    types = {get_origin(each) or each for each in members if each not in (*notes, NoneType)}
    if types == {Any} and default is not None:
        types = {type(default)}

    if name in LABELS or name == "labels":
        return Parameter(name, "label" if name in LABELS else "labels", required)
    if name == "color":
        return Parameter(name, "choice", required, default, COLORS)
    if types == {Literal}:
        choices = (choice for each in members for choice in get_args(each))
        return Parameter(name, "choice", required, default, (*choices,))
    for kind, number in NUMBERS.items():
        if types in ({number}, {number, int}):
            bounds = (notes[0].ge, notes[0].le) if notes else _usual_bounds(name, default)
            return Parameter(name, kind, required, default, (), *bounds)
    return Parameter(name, "drawing", required) if types & {*DRAWINGS} else None


def _usual_bounds(name: str, default: Any) -> tuple[Any, Any]:
    if name in BOUNDS and (default is None or BOUNDS[name][0] <= default <= BOUNDS[name][1]):
        return BOUNDS[name]
    return None, None


def _members(annotation: Any) -> Iterator[Any]:
    """The types of a union, and the notes on them."""
    if get_origin(annotation) in (Annotated, Union, UnionType):
        for each in get_args(annotation):
            yield from _members(each)
    else:
        yield annotation


def _suited(model: Model, parameter: Parameter, drawn: bool) -> Parameter | None:
    """With what the interface knows of this model, and its signature does not say."""
    if parameter.name == "temperature" and isinstance(model, Generator):
        return replace(parameter, default=model.settings.temperature)
    if parameter.kind != "label":
        return parameter
    if isinstance(model, Abstractor) and not model.picks:
        return None
    if isinstance(model, Generator) and not model.conditional and len(model.labels) > 1:
        return None
    blind = any(_inherits(model, interface, "recognize") for interface in (Generator, Segmenter))
    return replace(parameter, required=True) if drawn and blind and model.labels[1:] else parameter


def _inherits(model: Model, interface: type, method: str) -> bool:
    return getattr(type(model), method, None) is getattr(interface, method)
