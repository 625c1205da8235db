"""What a check is given: the model, some sketches, and a way to compare answers."""

import copy
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray

from sketchzoo.datasets import Dataset
from sketchzoo.errors import ModelError, SketchzooError
from sketchzoo.files import PathLike
from sketchzoo.hub.config import read_config
from sketchzoo.hub.loading import load, new_config
from sketchzoo.hub.locating import REGISTERED, architecture_of, identify, locate
from sketchzoo.hub.model import Model
from sketchzoo.registry import ModelSpec, registry
from sketchzoo.registry.embedded import has_weights
from sketchzoo.registry.host import resolve
from sketchzoo.testing.drawings import shapes
from sketchzoo.testing.waking import wake

Answers = NDArray[np.float32]
Check = Callable[["Subject"], None]
SKETCHES = 8
# An untrained network's answers are nearly constant, so a fixed tolerance would pass anything.
# Ours is a share of how much answers differ between sketches, plus float32's rounding.
SHARE_OF_SPREAD, ROUNDING = 1e-3, 2e-6
LEAST_SPREAD = 50 * ROUNDING


class CheckFailed(SketchzooError, AssertionError):
    """A model broke a promise."""


class NotApplicable(Exception):
    """Raised by a check that has nothing to test on this model. The message says why."""


def require(condition: object, problem: str) -> None:
    """Fail the check unless `condition` holds. Unlike `assert`, it survives `python -O`."""
    if not condition:
        raise CheckFailed(problem)


@dataclass(frozen=True, kw_only=True)
class TaskChecks:
    """What `Task.checks` refers to. A model's main task also supplies `examples` and `goal`."""

    checks: tuple[Check, ...] = ()
    """Run besides the general checks."""
    examples: Callable[[], Dataset] = shapes
    """Makes the dataset to learn. Its first few sketches are the input of the other checks."""
    goal: Callable[[float, float], bool] | None = None
    """Whether a model has learnt, from its main metric before and after training."""


class Subject:
    """A model under test. No network is built until a check asks for one."""

    def __init__(self, source: Model | PathLike) -> None:
        self.source = source
        self.spec: ModelSpec | None = None
        if isinstance(source, Model):
            self.name, self.architecture = source.config.name, architecture_of(source.config)
        elif isinstance(found := identify(source), ModelSpec):
            self.name, self.spec = found.name, found
            self.architecture = registry().architectures[found.architecture]
        else:
            config = read_config(locate(source, weights=False))
            self.name, self.architecture = str(source), architecture_of(config)
        self.tasks = [_checks_of(task) for task in self.architecture.tasks]

    @property
    def is_stored(self) -> bool:
        """Whether the weights come from a folder or the Hub."""
        return has_weights(self.spec) if self.spec else not isinstance(self.source, Model)

    @property
    def model_class(self) -> type[Model]:
        if isinstance(self.source, Model):
            return type(self.source)
        return resolve(self.architecture.model)

    def fresh(self) -> Any:
        """A new copy of the model: on the CPU, in float32 and in evaluation mode."""
        return copy.deepcopy(_pristine_model(self))

    def _build(self) -> Model:
        if isinstance(self.source, Model):
            model = copy.deepcopy(self.source)
        elif self.is_stored:
            model = load(REGISTERED + self.name if self.spec else self.source, device="cpu")
        else:
            torch.manual_seed(0)
            config = new_config(self.name, ())
            model = self.model_class(self.model_class.suited(config, self.examples, None))
        model.precision = "float32"
        model.cpu().eval()
        if self.spec and not self.is_stored:
            wake(model, self.examples[: 2 * SKETCHES].sketches)
        return model

    @property
    def model(self) -> Any:
        """The copy that the checks share."""
        return _shared_model(self)

    @cached_property
    def examples(self) -> Dataset:
        own = self.architecture.examples
        return (resolve(own) if own else self.tasks[0].examples)()

    @property
    def sketches(self) -> Any:
        """A new copy of a few different sketches."""
        return copy.deepcopy(self.examples[:SKETCHES].sketches)

    @cached_property
    def answers(self) -> Answers:
        """The model's answers to `sketches`, as one batch."""
        return self.answer(self.sketches)

    def answer(self, sketches: Any) -> Answers:
        """`model.answer`, which must give a row of finite numbers for each sketch."""
        rows = np.array(self.model.answer(sketches))
        require(
            rows.ndim == 2 and len(rows) == len(sketches),
            f"{len(sketches)} sketches got answers of shape {rows.shape}; expected a row for each",
        )
        require(np.isfinite(rows).all(), "an answer is not finite")
        return rows

    def require_same(self, answers: Answers, change: str) -> None:
        """Fail unless these are the usual answers to `sketches`, in spite of `change`."""
        usual = self.answers
        require(answers.shape == usual.shape, f"{change} changed the shape of the answers")
        between, gap = spread(usual), np.abs(answers - usual).max()
        require(
            gap <= SHARE_OF_SPREAD * between + ROUNDING * _size(usual),
            f"{change} changed an answer by {gap:.2g}; different sketches differ by {between:.2g}",
        )


def variation(answers: Answers) -> float:
    """How much the answers to different sketches differ."""
    return _size(answers - answers.mean(axis=0, dtype=np.float64))


def spread(answers: Answers) -> float:
    """Their variation, which must be well above rounding."""
    between = variation(answers)
    require(between > LEAST_SPREAD * _size(answers), "different sketches all get the same answer")
    return between


def _size(values: NDArray[Any]) -> float:
    return float(np.sqrt(np.square(values, dtype=np.float64).mean()))


# Only the latest models are kept, as a test session holds a subject for every model in the zoo.
@lru_cache(maxsize=1)
def _pristine_model(subject: Subject) -> Model:
    return subject._build()


@lru_cache(maxsize=1)
def _shared_model(subject: Subject) -> Model:
    return subject.fresh()


def _checks_of(task: str) -> TaskChecks:
    reference = registry().tasks[task].checks
    found = TaskChecks() if reference is None else resolve(reference)
    if not isinstance(found, TaskChecks):
        raise ModelError(f"the task {task!r} gives {reference} as its checks; expected TaskChecks")
    return found
