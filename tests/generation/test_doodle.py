import numpy as np
import pytest
import torch

import sketchzoo
from sketchzoo.tasks import fidelity
from sketchzoo.testing import shapes
from sketchzoo_doodle.demonstrator import merits
from sketchzoo_doodle.easel import MOVES, PEN, Easel
from sketchzoo_doodle.playing import best, play

SIZE = 64


@pytest.fixture
def easel():
    return Easel.facing(torch.from_numpy(shapes(1).sketches.render(SIZE, PEN).pixels[:, 0]))


def demonstrator(easel):
    return merits(easel, easel.rewards())


def test_the_demonstrator_copies_every_picture(easel):
    reference = easel.reference.numpy().copy()
    episodes = play(easel, demonstrator)
    copy = episodes.strokes().render(SIZE, PEN, fit=False).pixels[:, 0]
    assert episodes.finished.all()
    assert np.square(copy - reference).sum() < 0.25 * np.square(reference).sum()


def test_the_counts_follow_the_missing_ink(easel):
    before = easel.left.clone()
    for _ in range(30):
        easel.step(best(demonstrator(easel), easel.allowed()))
    assert (easel.left < before).all() and easel.left.equal(easel.missing.sum((1, 2)))
    assert (easel.coarse.sum((2, 3)) == easel.left[:, None]).all()


def test_an_agent_that_never_draws_is_stopped(easel):
    travelling = (torch.arange(2 * MOVES) < MOVES).float()
    episodes = play(easel, lambda easel: travelling.expand(len(easel.pen), -1))
    assert not episodes.finished.any() and episodes.steps.max() <= 64
    assert len(episodes.strokes()) == len(episodes.steps)


def test_a_copy_lies_on_the_callers_picture(examples):
    truth = sketchzoo.read(examples / "house.svg").normalize(120)
    truth = truth.replace(points=np.add(truth.points, (150, 20)))
    copy = sketchzoo.load("doodle-sdq").vectorize(truth.render(300, 3, fit=False))
    assert fidelity(copy, truth)["chamfer distance (px)"] < 1.5
