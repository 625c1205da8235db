"""What every augmentation does alike: checking its options, and choosing which sketches change."""

import functools
from collections.abc import Callable
from typing import Annotated, Any

import msgspec
import numpy as np
from msgspec import Meta
from numpy.random import Generator

from sketchzoo.errors import InputError
from sketchzoo.registry import registry, signature
from sketchzoo.sketch.raster import Raster
from sketchzoo.sketch.strokes import StrokeSeq

Drawings = StrokeSeq | Raster
Function = Callable[..., Any]
Share = Annotated[float, Meta(ge=0, le=1)]


def augmentation(*, p: float = 1.0) -> Callable[[Function], Function]:
    """Check the options against their annotations, and add `p`: each sketch's chance to change."""

    def decorate(change: Function) -> Function:
        name = change.__name__.replace("_", "-")
        parameters = list(signature(change).parameters.values())[2:]
        types = {each.name: each.annotation for each in parameters} | {"p": Share}

        @functools.wraps(change)
        def apply(sketches: Drawings, rng: Generator, **given: Any) -> Drawings:
            options = {key: _checked(name, key, value, types) for key, value in given.items()}
            if isinstance(sketches, Raster) and not registry().augmentations[name].pictures:
                raise InputError(f"{name} needs strokes, and got pictures; call trace() first")
            if not isinstance(sketches, Drawings):
                kind = type(sketches).__name__
                raise InputError(f"{name} got a {kind}; augment the strokes that it is made from")
            chosen = rng.random(len(sketches)) < options.pop("p", p)
            if isinstance(sketches, Raster):
                chosen &= sketches.pixels.any(axis=(1, 2, 3))
            if not chosen.any():
                return sketches
            if chosen.all():
                return change(sketches, rng, **options)
            joined = change(sketches[chosen], rng, **options) + sketches[~chosen]
            return joined.take(np.argsort(~chosen, kind="stable").argsort())

        return apply

    return decorate


def _checked(name: str, option: str, value: Any, types: dict[str, Any]) -> Any:
    if option not in types:
        raise InputError(f"{name} got the option {option!r}; expected one of: {', '.join(types)}")
    try:
        return msgspec.convert(
            value.item() if isinstance(value, np.generic) else value, types[option]
        )
    except msgspec.ValidationError as error:
        expected = str(error).replace("`", "").replace("Expected", "expected")
        raise InputError(f"{name} got {option}={value!r}; {expected}") from None
