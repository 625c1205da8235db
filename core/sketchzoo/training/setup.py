"""`train`: from a name and a path to a trained model in a folder."""

import hashlib
import shlex
import textwrap
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
import torch
from accelerate import Accelerator, DistributedDataParallelKwargs

from sketchzoo import datasets
from sketchzoo.datasets import Dataset
from sketchzoo.errors import InputError
from sketchzoo.files import PathLike
from sketchzoo.hub import devices
from sketchzoo.hub.config import CONFIG, WEIGHTS, Run
from sketchzoo.hub.loading import Overrides, obtain
from sketchzoo.hub.locating import REGISTERED, identify
from sketchzoo.hub.model import Model
from sketchzoo.hub.weights import checksum
from sketchzoo.progress import progress_bar
from sketchzoo.registry import ModelSpec
from sketchzoo.training import checkpoints
from sketchzoo.training.feeding import workers_for
from sketchzoo.training.loop import Loop
from sketchzoo.training.starting import left_out, recipe_for, student_of, without

NO_INIT = "none"


def train(
    model: Model | PathLike,
    data: Dataset | PathLike,
    out: PathLike | None = None,
    *,
    split: str = "train",
    val: Dataset | PathLike | None = None,
    init: Model | PathLike | None = None,
    settings: Overrides = None,
    preprocessing: Overrides = None,
    precision: devices.Precision = "auto",
    checkpoint_minutes: float = 2.0,
    workers: int | None = None,
    progress: bool = True,
    **changes: Any,
) -> Any:
    """Train a model on a dataset's classes, save it in `out`, and return it.

    A registered name starts from the weights of `init`, or of the model that its plugin names for
    that, or else, as with `init="none"`, from random ones. A `Model`, a folder or a Hub repository
    starts from its own weights and is itself left as it was. `changes` replace fields of the recipe
    (`minutes`, `epochs`, `seed`) or of its stages (`learning_rate`). The same call resumes a run
    that was stopped. With another `split` of the dataset at a path, its val is not measured.
    So many `workers` make batches ahead of time: by default one for each core that a GPU leaves.
    """
    folder = None if out is None else Path(out).expanduser()
    checkpoint = None if folder is None else folder / checkpoints.CHECKPOINT
    resuming = checkpoint is not None and checkpoint.exists()
    if folder and not resuming:
        require_unused(folder)
    given = {"settings": settings, "preprocessing": preprocessing}
    overrides = {name: fields for name, fields in given.items() if fields is not None}
    if not isinstance(model, Model) and isinstance(spec := identify(model), ModelSpec):
        start = spec.init and REGISTERED + spec.init if init is None else init
        model, source = spec.name, None if start in (None, NO_INIT) else obtain(start)
    elif init is None and not overrides:
        model = source = obtain(model)
    else:
        raise InputError("init, settings and preprocessing go with a registered name only")
    if folder:
        folder.mkdir(parents=True, exist_ok=True)
    recipe = recipe_for(model, changes)
    data, val = splits(data, val, split)
    data = without(data, unwanted := left_out(data, recipe))
    if val is not None and {*val.classes} - {*unwanted}:
        val = without(val, unwanted) or None

    accelerator = Accelerator(
        cpu=not torch.cuda.is_available(),
        mixed_precision="no",  # the model's own autocast is used, as in prediction
        kwargs_handlers=[DistributedDataParallelKwargs(find_unused_parameters=True)],
    )
    with torch.random.fork_rng(), progress_bar(progress and accelerator.is_main_process) as bar:
        student = student_of(model, source, data, recipe, overrides).to(accelerator.device)
        student.precision = precision
        classes = textwrap.shorten(", ".join(data.classes), 120, placeholder=" ...")
        bar.console.print(f"{len(data):,} sketches in {len(data.classes):,} classes: {classes}")
        if val is not None:
            val = val[np.random.default_rng(0).permutation(len(val))[: student.validated_on]]
        earlier = source.config.history if source is not None else ()
        command = _command(model, source, changes | overrides, init == NO_INIT)
        command += f" --split {shlex.quote(split)}" * (split != "train")

        def save_model(at: checkpoints.Position) -> None:
            origin = data.origin
            run = Run(
                model=student.config.name,
                command=command,
                dataset=origin.name,
                credit=origin.credit,
                terms=origin.terms,
                license=origin.license,
                examples=len(data),
                seen=at.seen,
                minutes=round(at.seconds / 60, 4),
                hardware=devices.describe(student.device),
            )
            student.config = student.config.replace(history=(*earlier, run))
            if folder and accelerator.is_main_process:
                student.save_pretrained(folder)

        at, saved = checkpoints.Position(_plan(student, data, source)), None
        if checkpoint and resuming:
            at, saved = checkpoints.read(checkpoint, at.plan)
            bar.console.print(f"resuming after {at.seen:,} sketches")
        seen = sum(run.seen for run in earlier if run.dataset == data.origin.name)
        saving = checkpoint, checkpoint_minutes, save_model
        feeders = workers_for(accelerator, workers)
        loop = Loop(student, data, val, accelerator, bar, *saving, seen, feeders)
        loop.run(at, saved)
        save_model(at)
    if checkpoint and accelerator.is_main_process:
        checkpoint.unlink(missing_ok=True)
    accelerator.wait_for_everyone()
    return student.eval()


def require_unused(folder: Path) -> None:
    if any((folder / name).exists() for name in (CONFIG, WEIGHTS)):
        raise InputError(f"{folder} already holds a model; train into another folder")


def splits(
    data: Dataset | PathLike, val: Dataset | PathLike | None, split: str = "train"
) -> tuple[Dataset, Dataset | None]:
    """The examples to train on, and those of the same classes to validate on, if there are any."""
    if val is not None and not isinstance(val, Dataset):
        val = datasets.load(datasets.detect(val), val, "test")
    if not isinstance(data, Dataset):
        name = datasets.detect(data)
        if val is None and split == "train":
            val = datasets.load(name, data, "val")
        data = datasets.load(name, data, split)
    if not len(data):
        raise InputError(f"{data.origin.name} has no sketches to train on")
    if val and not {*val.classes} & {*data.classes}:
        raise InputError(
            f"no class to validate on, such as {val.classes[0]!r}, is among those to train on, "
            f"such as {data.classes[0]!r}; give them the same names"
        )
    return data, val or None


def _plan(model: Model, data: Dataset, source: Model | None) -> str:
    """What must stay the same for a run to resume. Its budget may change."""
    config = model.config
    recipe = msgspec.structs.replace(config.recipe, minutes=None, epochs=None)
    parts = config.architecture, config.settings, config.preprocessing, config.labels, recipe
    origins = data.origin.name, source and checksum(source.state_dict())
    return hashlib.sha256(
        msgspec.json.encode([parts, origins]) + data.targets.tobytes()
    ).hexdigest()


def _command(
    model: Model | PathLike, source: Model | None, changes: Mapping[str, Any], anew: bool
) -> str:
    """The command for the card. It names no path of this machine."""
    start, out = run_names(source)
    words = ["sketchzoo", "train", start if model is source else str(model), "--data", "DATA"]
    words += ["--out", out]
    if anew or (start and model is not source):
        words += ["--init", start or NO_INIT]
    return command_line(words, changes)


def run_names(source: Model | None) -> tuple[str, str]:
    """What a card's command calls the model that a run starts from, and the run's own folder."""
    if source is None:
        return "", "run-1"
    runs = len(source.config.history)
    return f"./run-{runs}" if runs else source.config.name, f"run-{runs + 1}"


def command_line(words: list[str], changes: Mapping[str, Any]) -> str:
    for name, value in changes.items():
        text = msgspec.json.encode(value).decode()
        plain = name in ("minutes", "epochs", "seed")
        words = [*words, *((f"--{name}", text) if plain else ("--set", f"{name}={text}"))]
    return shlex.join(words)
