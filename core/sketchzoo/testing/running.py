"""Choosing a model's checks and running them: in one call, or as a pytest case each."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

import torch

from sketchzoo.errors import ModelError, SketchzooError, UnknownNameError
from sketchzoo.files import PathLike
from sketchzoo.hub.model import Model
from sketchzoo.testing import general, learning
from sketchzoo.testing.subject import Check, CheckFailed, NotApplicable, Subject

Status = Literal["passed", "failed", "skipped", "expected failure"]


@dataclass(frozen=True)
class Outcome:
    model: str
    check: str
    status: Status
    detail: str = ""
    """What went wrong, or the reason for a skip or an expected failure."""
    error: Exception | None = field(default=None, repr=False, compare=False)


@dataclass(frozen=True)
class Case:
    """One check of one model."""

    subject: Subject
    check: Check

    def __str__(self) -> str:
        return f"{self.subject.name}-{_name(self.check)}"

    def run(self) -> Outcome:
        """Whatever the model does, the result is an outcome."""
        names = self.subject.name, _name(self.check)
        reason = None
        try:
            reason = _expected_failures(self.subject).get(names[1])
            with torch.random.fork_rng():
                self.check(self.subject)
        except NotApplicable as why:
            return Outcome(*names, "skipped", str(why))
        except Exception as error:
            if reason:
                return Outcome(*names, "expected failure", reason, error)
            kind = "" if isinstance(error, SketchzooError) else f"{type(error).__name__}: "
            return Outcome(*names, "failed", " ".join(f"{kind}{error}".split()), error)
        if reason:
            return Outcome(*names, "failed", "it passes; take it out of expected_failures")
        return Outcome(*names, "passed")


def cases(*models: Model | PathLike) -> list[Case]:
    """The checks of these models. Those that train come once for each architecture."""
    found, trained = [], set()
    for subject in map(Subject, models):
        repeated = learning.CHECKS if subject.architecture.name in trained else ()
        found += [Case(subject, check) for check in _checks(subject) if check not in repeated]
        trained.add(subject.architecture.name)
    return found


def check_model(model: Model | PathLike) -> list[Outcome]:
    """Run all the checks on a name, a folder, a repository or a `Model`, which stays as it is.

    Raises `CheckFailed`, naming every check that failed.
    """
    outcomes = [case.run() for case in cases(model)]
    if failed := [outcome for outcome in outcomes if outcome.status == "failed"]:
        problems = "; ".join(f"{outcome.check} ({outcome.detail})" for outcome in failed)
        raise CheckFailed(f"{failed[0].model} fails {problems}") from failed[0].error
    return outcomes


def parametrize_with_checks(
    models: Iterable[Model | PathLike],
) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Make a pytest case of each check of each model.

    @parametrize_with_checks(["my-model"])
    def test_conformance(check):
        check()
    """
    import pytest

    def as_test(case: Case) -> Callable[[], None]:
        def check() -> None:
            outcome = case.run()
            if outcome.status == "failed":
                raise outcome.error or CheckFailed(outcome.detail)
            if outcome.status != "passed":
                (pytest.skip if outcome.status == "skipped" else pytest.xfail)(outcome.detail)

        return check

    chosen = cases(models) if isinstance(models, str | Model) else cases(*models)
    return pytest.mark.parametrize("check", [pytest.param(as_test(c), id=str(c)) for c in chosen])


def _checks(subject: Subject) -> list[Check]:
    own = [check for task in subject.tasks for check in task.checks]
    return [*dict.fromkeys([*general.CHECKS, *own, *learning.CHECKS])]


def _name(check: Check) -> str:
    return check.__name__.removeprefix("check_")


def _expected_failures(subject: Subject) -> Mapping[str, str]:
    expected: Mapping[str, Any] = getattr(subject.model_class, "expected_failures", {})
    if not isinstance(expected, Mapping):
        raise ModelError(f"expected_failures is {expected!r}; expected {{check: reason}}")
    known = [*map(_name, _checks(subject))]
    for name, reason in expected.items():
        if name not in known:
            raise UnknownNameError("check in expected_failures", name, known)
        if not (isinstance(reason, str) and reason.strip()):
            raise ModelError(f"expected_failures gives no reason for {name}; say why it fails")
    return expected
