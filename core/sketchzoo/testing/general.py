"""The checks that every model gets, whatever its tasks. They go through `Model.answer`."""

from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import torch

from sketchzoo.errors import InputError
from sketchzoo.hub.loading import load
from sketchzoo.hub.saving import sample_answer
from sketchzoo.hub.weights import checksum
from sketchzoo.registry import registry
from sketchzoo.registry.host import resolve
from sketchzoo.sketch import Raster, StrokeSeq
from sketchzoo.testing.subject import CheckFailed, NotApplicable, Subject, require, spread

# A sample may have been stored on other hardware, and by another version of torch.
SAMPLE_TOLERANCE = 2e-3


def check_tasks_are_implemented(subject: Subject) -> None:
    for task in subject.architecture.tasks:
        interface = resolve(registry().tasks[task].interface)
        require(
            issubclass(subject.model_class, interface),
            f"the architecture lists the task {task!r}, but is no {interface.__name__}",
        )


def check_answers_depend_on_input(subject: Subject) -> None:
    spread(subject.answers)


def check_answers_repeat(subject: Subject) -> None:
    torch.manual_seed(1)
    subject.require_same(subject.answer(subject.sketches), "asking again")


def check_alone_equals_batched(subject: Subject) -> None:
    alone = [subject.answer([sketch]) for sketch in subject.sketches]
    subject.require_same(np.concatenate(alone), "taking the sketches one at a time")


def check_batch_order_is_ignored(subject: Subject) -> None:
    sketches = subject.sketches
    order = np.random.default_rng(0).permutation(len(sketches))
    shuffled = subject.answer([sketches[index] for index in order])
    subject.require_same(shuffled[order.argsort()], "shuffling the batch")


def check_input_is_untouched(subject: Subject) -> None:
    given = subject.sketches
    subject.answer(given)
    require(given == subject.sketches, "answering changed the caller's sketches")


def check_model_is_untouched(subject: Subject) -> None:
    model = subject.fresh().train()
    modes, before = _modes(model), checksum(model.state_dict())
    answers = model.answer(subject.sketches)
    require(checksum(model.state_dict()) == before, "answering changed a weight or a buffer")
    require(_modes(model) == modes, "answering took the model out of training mode")
    subject.require_same(answers, "training mode")


def _modes(model: torch.nn.Module) -> list[bool]:
    return [module.training for module in model.modules()]


def check_empty_input_is_refused(subject: Subject) -> None:
    _require_refusal(subject, [], "an empty list")
    _require_refusal(subject, StrokeSeq.from_lists([]), "a batch of no sketches")
    _require_refusal(subject, [[[]]], "a drawing with no points")


def check_non_finite_input_is_refused(subject: Subject) -> None:
    for value in (np.nan, np.inf):
        stroke = [(0.0, 0.0), (40.0, value), (80.0, 30.0)]
        _require_refusal(subject, [[stroke]], f"a coordinate of {value}")
        pixels = np.eye(32, dtype=np.float32)[None, None]
        pixels[..., 8, 9] = value
        _require_refusal(subject, lambda p=pixels: Raster(p), f"a pixel of {value}")


def _require_refusal(subject: Subject, source: Any, what: str) -> None:
    model = subject.model
    try:
        model.answer(source() if callable(source) else source)
    except InputError:
        return
    except Exception as error:
        raise CheckFailed(f"{what} raised {error!r}; expected an InputError") from error
    raise CheckFailed(f"{what} got an answer; expected an InputError")


def check_save_and_load_round_trip(subject: Subject) -> None:
    model = subject.model
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        model.save_pretrained(folder)
        torch.manual_seed(1)  # so that what is random and not stored comes out differently
        loaded = load(folder, device="cpu", precision="float32")
    require(type(loaded) is type(model), f"it came back as a {type(loaded).__name__}")
    for field in ("labels", "settings", "preprocessing"):
        require(getattr(loaded, field) == getattr(model, field), f"its {field} came back changed")
    same = checksum(loaded.state_dict()) == checksum(model.state_dict())
    require(same, "its weights came back changed")
    subject.require_same(loaded.answer(subject.sketches), "saving and loading")


def check_weights_reproduce_sample(subject: Subject) -> None:
    if not subject.is_stored:
        spec = subject.spec
        promised = spec and (spec.weights is not None or spec.default_for)
        require(not promised, "it names weights or is a task's default, but has no weights")
        raise NotApplicable("no stored weights")
    sample = subject.model.config.sample
    require(sample, "its config holds no sample; save it with save_pretrained")
    stored, now = np.array(sample.answer), np.array(sample_answer(subject.model, sample.drawing))
    require(now.shape == stored.shape, f"the sample has {len(stored)} values, not {len(now)}")
    gap = np.abs(now - stored).max()
    # The sample is stored to six digits.
    allowed = SAMPLE_TOLERANCE * spread(subject.answers) + 1e-5 * np.abs(stored).max()
    require(
        gap <= allowed,
        f"the answer to the stored sample is off by {gap:.2g}, so the network or its "
        "preprocessing has changed since the weights were saved",
    )


CHECKS = (
    check_tasks_are_implemented,
    check_answers_depend_on_input,
    check_answers_repeat,
    check_alone_equals_batched,
    check_batch_order_is_ignored,
    check_input_is_untouched,
    check_model_is_untouched,
    check_empty_input_is_refused,
    check_non_finite_input_is_refused,
    check_save_and_load_round_trip,
    check_weights_reproduce_sample,
)
