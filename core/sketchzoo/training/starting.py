"""The model that a run begins with: its recipe, its labels and its first weights."""

import dataclasses
from collections.abc import Mapping
from fnmatch import fnmatchcase
from typing import Any

import msgspec
import numpy as np
import torch

from sketchzoo.datasets import Dataset
from sketchzoo.errors import InputError
from sketchzoo.hub.config import typed
from sketchzoo.hub.loading import Overrides, model_class, new_config
from sketchzoo.hub.model import Model
from sketchzoo.hub.recipe import Recipe, Stage
from sketchzoo.registry import registry


def recipe_for(model: Model | str, changes: Mapping[str, Any]) -> Recipe:
    old = model.config.recipe if isinstance(model, Model) else registry().models[model].recipe
    return _changed(typed(msgspec.to_builtins(old), Recipe, "recipe"), changes)


def left_out(data: Dataset, recipe: Recipe) -> tuple[str, ...]:
    """The classes that the recipe does not learn."""
    narrowed = recipe.prefer and {*recipe.prefer} <= {*data.classes}
    return (*recipe.without, *({*data.classes} - {*recipe.prefer} if narrowed else ()))


def without(data: Dataset, classes: tuple[str, ...]) -> Dataset:
    """The examples of all the other classes."""
    if not {*classes} & {*data.classes}:
        return data
    stays = ~np.isin(data.classes, classes)
    if not stays.any():
        raise InputError(
            f"the recipe leaves out every class of {data.origin.name}; add --set without=[]"
        )
    others = data[stays[data.targets]]
    names = tuple(name for name in data.classes if name not in classes)
    targets, whole = (stays.cumsum() - 1)[others.targets], data.gallery
    gallery = whole and (lambda: whole().only(names))
    return dataclasses.replace(others, classes=names, targets=targets, gallery=gallery)


def student_of(
    model: Model | str,
    source: Model | None,
    data: Dataset,
    recipe: Recipe,
    overrides: Mapping[str, Overrides],
) -> Model:
    """A new model for the dataset, with seeded weights and then those of `source`."""
    torch.manual_seed(recipe.seed)
    if isinstance(model, Model):
        kind, config = type(model), model.config
    else:
        kind = model_class(config := new_config(model, (), **overrides))
    config = config.replace(recipe=recipe, notes=(), published={}, results=(), measured_on=None)
    student = kind(kind.suited(config, data, None if source is None else source.config))
    _start(student, source, isinstance(model, str) and bool(registry().models[model].init))
    return student


def _start(student: Model, source: Model | None, expects_weights: bool) -> None:
    """A recipe that is meant for a trained start must not freeze what is still random."""
    patterns = student.config.recipe.stages[0].frozen if expects_weights else ()
    random = {
        name: weight.clone()
        for name, weight in student.named_parameters()
        if weight.ndim > 1 and any(fnmatchcase(name, pattern) for pattern in patterns)
    }
    if source is None:
        student.start_anew()
    else:
        student.start_from(source)
    for name, before in random.items():
        if before.equal(student.get_parameter(name)):
            raise InputError(
                f"the recipe freezes {name}, which has no trained weights to start from; "
                "add --set frozen=[]"
            )


def _changed(recipe: Recipe, changes: Mapping[str, Any]) -> Recipe:
    fields = msgspec.to_builtins(recipe)
    if changes.keys() & {"minutes", "epochs"}:
        fields |= {"minutes": None, "epochs": None}
    staged = {name: value for name, value in changes.items() if name in Stage.__struct_fields__}
    if "loss" in staged:
        staged.setdefault("options", {})
    fields |= {name: value for name, value in changes.items() if name not in staged}
    fields["stages"] = [msgspec.to_builtins(stage) | staged for stage in fields["stages"]]
    recipe = typed(fields, Recipe, "recipe")
    if recipe.minutes is None and recipe.epochs is None:
        raise InputError("the recipe has no budget; give minutes or epochs")
    return recipe
