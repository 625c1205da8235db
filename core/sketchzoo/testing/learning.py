"""The checks that train. They use an architecture's `tiny` settings, so once is enough for it."""

from typing import Any

import torch

import sketchzoo
from sketchzoo.hub.config import read_config
from sketchzoo.hub.loading import new_config
from sketchzoo.hub.locating import locate
from sketchzoo.hub.model import Model
from sketchzoo.hub.weights import checksum
from sketchzoo.testing.subject import CheckFailed, NotApplicable, Subject, require

BATCH_SIZE = 16
# Steps and learning rate. Most networks need only the first try; a recurrent one may need longer.
TRIES = ((48, 1e-2), (240, 3e-3))


def check_seed_repeats(subject: Subject) -> None:
    """The same seed gives the same start, and the same weights after a few steps of each stage."""
    first, second = _tiny(subject), _tiny(subject)
    require(_same(first, second), "one seed gave two starts; draw random numbers from torch")
    steps = 2 * len(first.config.recipe.stages)
    require(
        _same(_trained(first, subject, steps), _trained(second, subject, steps)),
        "one seed gave two results; draw random numbers from torch or an augmentation's rng",
    )


def check_tiny_model_learns(subject: Subject) -> None:
    """With the recipe's losses and optimisers, but a short schedule and no augmentation."""
    goal = subject.tasks[0].goal
    if goal is None:
        raise NotApplicable(f"the task {subject.architecture.tasks[0]!r} sets no goal")
    start = _tiny(subject)
    before = sketchzoo.evaluate(start, subject.examples, progress=False)[0]
    for steps, rate in TRIES:
        schedule = {"learning_rate": rate, "warmup": 0.1, "decay": 0.5, "augmentations": []}
        trained = _trained(start, subject, steps * len(start.config.recipe.stages), **schedule)
        after = sketchzoo.evaluate(trained, subject.examples, progress=False)[0]
        if goal(before.value, after.value):
            return
    raise CheckFailed(
        f"{steps} steps on {len(subject.examples)} examples took {after.metric} only from "
        f"{before.value:.2f} to {after.value:.2f}; check the gradients and the tiny settings"
    )


def _tiny(subject: Subject) -> Model:
    if isinstance(subject.source, Model):
        config = subject.source.config
    elif subject.spec:
        config = new_config(subject.name, ())
    else:
        config = read_config(locate(subject.source, weights=False))
    settings = {**config.settings, **subject.architecture.tiny}
    torch.manual_seed(0)
    kind = subject.model_class
    model = kind(kind.suited(config.replace(settings=settings), subject.examples, None))
    model.precision = "float32"
    return model


def _trained(model: Model, subject: Subject, steps: int, **changes: Any) -> Model:
    changes |= {"epochs": steps * BATCH_SIZE / len(subject.examples), "batch_size": BATCH_SIZE}
    return sketchzoo.train(model, subject.examples, precision="float32", progress=False, **changes)


def _same(first: Model, second: Model) -> bool:
    if first.device.type == "cpu":
        return checksum(first.state_dict()) == checksum(second.state_dict())
    # A GPU adds in no fixed order, and Adam magnifies that in the few gradients that are near 0.
    a, b = (torch.nn.utils.parameters_to_vector(each.parameters()) for each in (first, second))
    return bool(torch.isclose(a, b, rtol=1e-3, atol=1e-5).float().mean() > 0.9)


CHECKS = (check_seed_repeats, check_tiny_model_learns)
