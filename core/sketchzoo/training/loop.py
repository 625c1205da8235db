"""The one training loop."""

import math
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from itertools import accumulate
from pathlib import Path
from typing import Any, get_type_hints

import numpy as np
import torch
from accelerate import Accelerator
from rich.progress import Progress
from torch import Tensor

from sketchzoo.datasets import Dataset
from sketchzoo.errors import ModelError, SketchzooError
from sketchzoo.hub.config import typed
from sketchzoo.hub.model import Model
from sketchzoo.hub.recipe import Stage
from sketchzoo.nn import Objective
from sketchzoo.registry import registry, resolve, signature
from sketchzoo.registry.listing import shown
from sketchzoo.training import checkpoints
from sketchzoo.training.evaluation import evaluate
from sketchzoo.training.feeding import Feed
from sketchzoo.training.optimizers import learning_rate, optimizers_for
from sketchzoo.training.sampling import Sampler

VALIDATIONS = 5
FEWEST = 2
"""Examples in each process's part of a batch, as batch norm needs."""


def _freeze(model: Model, patterns: Sequence[str]) -> list[Tensor]:
    named = dict(model.named_parameters())
    chosen: list[Tensor] = []
    for pattern in patterns:
        if not (names := [name for name in named if fnmatchcase(name, pattern)]):
            example = next(iter(named))
            raise ModelError(f"bad recipe: {pattern!r} matches no parameter, such as {example!r}")
        chosen += [named[n].requires_grad_(False) for n in names if named[n].requires_grad]
    return chosen


def _objective(model: Model, stage: Stage) -> Objective:
    """The stage's options are checked against the names and the types of the loss's arguments."""
    kind = resolve(registry().losses[stage.loss].objective)
    try:
        signature(kind).bind(model, **stage.options)
    except TypeError as error:
        known = ", ".join([*signature(kind).parameters][1:]) or "none"
        raise ModelError(f"the loss {stage.loss} {error}; its options are: {known}") from None
    types = get_type_hints(kind.__init__, include_extras=True)
    wanted = get_type_hints(kind).get("model", types.get("model"))
    if isinstance(wanted, type) and issubclass(wanted, Model) and not isinstance(model, wanted):
        raise ModelError(
            f"the loss {stage.loss} is for a {wanted.__name__}, which {model.config.name} is not"
        )
    options = {
        name: typed(value, types.get(name, Any), f"option {name}")
        for name, value in stage.options.items()
    }
    return kind(model, **options)


class Learner:
    """One stage's objective, with an optimiser for each of its players."""

    def __init__(self, model: Model, stage: Stage, accelerator: Accelerator) -> None:
        self.model, self.stage, self.accelerator = model, stage, accelerator
        self.frozen = _freeze(model, stage.frozen)
        objective = _objective(model, stage)
        self.objective = objective.to(accelerator.device).train()
        for module in objective.modules():
            learning = [parameter.requires_grad for parameter in module.parameters()]
            if learning and not any(learning):
                module.eval()  # so that a frozen part, or a teacher, keeps its statistics too
        self.players = {
            name: [parameter for parameter in parameters if parameter.requires_grad]
            for name, parameters in objective.players().items()
        }
        if not all(self.players.values()):
            raise ModelError(f"bad recipe: frozen={list(stage.frozen)} leaves nothing to train")
        self.optimizers = {n: optimizers_for(p, model, stage) for n, p in self.players.items()}
        self.all_optimizers = [each for group in self.optimizers.values() for each in group]
        self.distributed = accelerator.prepare_model(objective)

    def step(self, batch: Any, progress: float) -> float:
        """Give each player its turn on one batch, and return the first one's loss."""
        self.objective.progress = progress
        losses = []
        for player, parameters in self.players.items():
            self.objective.zero_grad()
            with self.model.autocast():
                loss = self.distributed(batch, player)
            self.accelerator.backward(loss)
            if not torch.nn.utils.clip_grad_norm_(parameters, self.stage.clip).isfinite():
                raise ModelError("training diverged; lower the learning rate and start again")
            for optimizer in self.optimizers[player]:
                for group in optimizer.param_groups:
                    group["lr"] = learning_rate(self.stage, progress)
                optimizer.step()
            losses.append(loss.item())
        return losses[0]

    def finish(self) -> None:
        self.objective.zero_grad()
        for parameter in self.frozen:
            parameter.requires_grad_(True)
        self.accelerator.free_memory()


@dataclass
class Loop:
    model: Model
    data: Dataset
    val: Dataset | None
    accelerator: Accelerator
    bar: Progress
    checkpoint: Path | None
    checkpoint_minutes: float
    save_model: Callable[[checkpoints.Position], None]
    seen_before: int
    """How many sketches of this dataset the weights saw in earlier runs."""
    workers: int

    def run(self, at: checkpoints.Position, saved: dict[str, Tensor] | None) -> None:
        """Train from `at` to the end of the recipe, moving `at` along."""
        recipe = self.model.config.recipe
        self.data = self.data.numbered()
        self.sampler = Sampler(self.data, recipe, self.seen_before)
        self.task = self.bar.add_task(self.model.config.name, total=1.0)
        shares = [0.0, *accumulate(stage.share for stage in recipe.stages)]
        for at.stage in range(at.stage, len(recipe.stages)):  # noqa: B020
            torch.manual_seed(recipe.seed + at.stage)
            learner = Learner(self.model, recipe.stages[at.stage], self.accelerator)
            learner.objective.prepare(self.data)
            if saved is None:
                learner.objective.begin(self.data)
            else:
                checkpoints.restore(saved, learner.objective, learner.all_optimizers)
                saved = None
            self._stage(
                learner, at, shares[at.stage] / shares[-1], shares[at.stage + 1] / shares[-1]
            )
            learner.objective.end(self.data)
            learner.finish()

    def _stage(self, learner: Learner, at: checkpoints.Position, start: float, end: float) -> None:
        rank, processes = self.accelerator.process_index, self.accelerator.num_processes
        size = max(min(learner.stage.batch_size, len(self.sampler)), FEWEST * processes)
        feed = Feed(self.sampler, learner.objective, learner.stage, size, rank, processes)
        last_saved, losses, batches = at.seconds, [], feed.after(at.seen, self.workers)
        while (done := self._done(at)) < end:
            began = time.perf_counter()
            seed, batch = next(batches)
            torch.manual_seed(seed)
            losses.append(learner.step(batch, max(done - start, 0) / (end - start)))
            at.seen += size
            at.seconds += self._shared(time.perf_counter() - began)

            status = f"{at.seen:,} sketches, loss {np.mean(losses[-50:]):.3f}"
            self.bar.update(self.task, completed=done, description=status)
            if self.accelerator.is_main_process:
                if self.checkpoint and at.seconds - last_saved >= 60 * self.checkpoint_minutes:
                    checkpoints.write(
                        self.checkpoint, at, learner.objective, learner.all_optimizers
                    )
                    self.save_model(at)
                    last_saved = at.seconds
                if math.floor(min(self._done(at), 1) * VALIDATIONS) > int(done * VALIDATIONS):
                    self._report(f"{at.seconds / 60:.1f} min, {status}")
                    losses.clear()

    def _done(self, at: checkpoints.Position) -> float:
        recipe = self.model.config.recipe
        by_clock = at.seconds / 60 / (recipe.minutes or math.inf)
        return max(by_clock, at.seen / len(self.sampler) / (recipe.epochs or math.inf))

    def _shared(self, seconds: float) -> float:
        """One clock for all processes, so that they change stage and stop on the same step."""
        mine = torch.tensor(seconds, device=self.accelerator.device)
        return float(self.accelerator.reduce(mine, "mean"))

    def _report(self, status: str) -> None:
        if self.val is not None:
            try:
                main = evaluate(self.model, self.val, progress=False)[0]
                status += f", val {main.metric} {shown(main.metric, main.value)}"
            except SketchzooError as error:  # no reason to lose the run
                status += f", val cannot be measured: {error}"
        self.bar.console.print(status)
