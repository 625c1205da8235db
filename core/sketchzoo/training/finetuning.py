"""`finetune`: a trained recogniser learns your own classes from a few examples of each."""

import fnmatch
from pathlib import Path
from typing import Any

import msgspec
import torch
from torch import nn

from sketchzoo.datasets import Dataset
from sketchzoo.errors import InputError
from sketchzoo.files import PathLike
from sketchzoo.hub.config import Config
from sketchzoo.hub.loading import obtain
from sketchzoo.hub.recipe import Augment, Recipe, Stage
from sketchzoo.hub.weights import checksum
from sketchzoo.progress import progress_bar
from sketchzoo.tasks import Recognizer
from sketchzoo.training.confusion import save_confusion
from sketchzoo.training.evaluation import evaluate
from sketchzoo.training.sampling import traced_once
from sketchzoo.training.setup import command_line, require_unused, run_names, splits, train

CONFUSION = "confusion.png"
SKETCHES_SEEN, FEWEST_EPOCHS = 6000, 3
READ_AT_A_TIME = 128
AUGMENTATIONS = (
    Augment("rotate", {"degrees": 12}),
    Augment("scale"),
    Augment("remove-strokes", {"share": 0.3, "p": 0.5}),
    Augment("scramble", {"p": 0.3}),
)


def finetune(
    model: Recognizer | PathLike,
    data: Dataset | PathLike,
    out: PathLike | None = None,
    *,
    val: Dataset | PathLike | None = None,
    progress: bool = True,
    **changes: Any,
) -> Any:
    """A copy of `model` that answers with the classes of `data`, measured on its `val` split.

    With `out`, it is saved there with its card and a picture of its confusion matrix.
    `changes` replace fields of the recipe, as in `train`.
    """
    folder = None if out is None else Path(out).expanduser()
    if folder:
        require_unused(folder)
    base = obtain(model, "recognition")
    data, val = splits(data, val)
    if len(data.classes) < 2:
        raise InputError(
            f"found only the class {data.classes[0]!r}; expected a folder or a file for each of "
            "two or more classes"
        )
    name = f"{base.config.name.removesuffix('-finetuned')}-finetuned"
    config = base.config.replace(name=name, labels=data.classes)
    student = _with_new_heads(base, config, len(data))
    # Whatever can be wrong with the files shows before the training.
    data, val = _traced(data, progress), val and _traced(val, progress)
    if folder:
        folder.mkdir(parents=True, exist_ok=True)
    tuned = train(student, data, progress=progress, **changes)

    *earlier, run = tuned.config.history
    source, target = run_names(base)
    words = ["sketchzoo", "finetune", source, "YOUR_CLASSES", "--out", target]
    history = (*earlier, msgspec.structs.replace(run, command=command_line(words, changes)))
    tuned.config = tuned.config.replace(history=history)
    if val is not None:
        results = tuple(evaluate(tuned, val, progress=progress))
        measured_on = checksum(tuned.state_dict())
        tuned.config = tuned.config.replace(results=results, measured_on=measured_on)
    if folder:
        tuned.save_pretrained(folder)
        if val is not None:
            save_confusion(tuned, val, folder / CONFUSION)
    return tuned


def _with_new_heads(base: Recognizer, config: Config, examples: int) -> Recognizer:
    """The heads are the weights with a row per label. A layer's start from nothing.

    One outside any layer, such as a code for each class, keeps its random start.
    """
    with torch.random.fork_rng():
        student = type(base)(config).to(base.device)
        with torch.device("meta"):
            other = type(base)(config.replace(labels=(*config.labels, ""))).state_dict()
    own = student.state_dict()
    heads = {name for name in own if own[name].shape != other[name].shape}
    fresh = {name: own[name].zero_() if "." in name else own[name] for name in heads}
    student.load_state_dict(base.state_dict() | fresh)
    student.config = student.config.replace(recipe=_recipe(student, heads, examples))
    return student


def _recipe(model: Recognizer, heads: set[str], examples: int) -> Recipe:
    """The heads alone, and then all but the batch norms, which a few examples would upset."""
    stages = model.config.recipe.stages
    naming = [s for s in stages if not any(fnmatch.filter(heads, each) for each in s.frozen)]
    last = (naming or stages)[-1]
    options = {name: value for name, value in last.options.items() if name != "teacher"}
    body = {name for name, _ in model.named_parameters()} - heads
    # A pattern stands for each top-level part, except those that hold a head.
    with_heads = {*map(_part, heads)}
    patterns = {name if _part(name) in (*with_heads, name) else f"{_part(name)}.*" for name in body}
    norms = [
        f"{name}.*"
        for name, module in model.named_modules()
        if isinstance(module, nn.modules.batchnorm._BatchNorm) and module.affine
    ]
    common: dict[str, Any] = {"batch_size": 32, "warmup": 0.1, "augmentations": AUGMENTATIONS}
    return Recipe(
        epochs=max(SKETCHES_SEEN / examples, FEWEST_EPOCHS),
        stages=(
            Stage(last.loss, options, learning_rate=3e-3, frozen=(*sorted(patterns),), **common),
            Stage(last.loss, options, learning_rate=1e-4, frozen=(*norms,), **common),
        ),
    )


def _part(name: str) -> str:
    return name.partition(".")[0]


def _traced(data: Dataset, progress: bool) -> Dataset:
    """The examples as strokes, with every picture traced now."""
    traced = traced_once(data)
    with progress_bar(progress) as bar:
        for start in bar.track(range(0, len(data), READ_AT_A_TIME), description="reading"):
            _ = traced[start : start + READ_AT_A_TIME].sketches
    return traced
