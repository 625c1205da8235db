import numpy as np
import pytest
import torch

import sketchzoo
from sketchzoo import InputError
from sketchzoo.errors import UnknownNameError
from sketchzoo.sketch.cutting import keep_best
from sketchzoo.tasks import NO_GOAL
from sketchzoo.testing import shapes

LADDERS = shapes(4, seed=2).sketches[2::4]


def test_a_smaller_budget_keeps_a_share_of_the_callers_points(tiny):
    kept = tiny("abstraction", 1).abstract(LADDERS, 0.3)
    assert {*map(tuple, kept.points)} < {*map(tuple, LADDERS.points)}
    assert kept.stroke_lengths().sum() / LADDERS.stroke_lengths().sum() == pytest.approx(
        0.3, abs=0.02
    )


def test_the_picker_keeps_the_start_of_its_own_order(tiny):
    model = tiny("goal-abstraction", 1)
    ordered, kept = (call(LADDERS, 0.4, "ladder") for call in (model.reorder, model.abstract))
    for whole, part in zip(ordered, kept, strict=True):
        assert np.array_equal(whole.points[: len(part.points)], part.points)
    values = model.saliency(LADDERS[0], 0.4, "ladder").values[0]
    assert [LADDERS.to_lists()[0][at] for at in (-values).argsort()] == ordered.to_lists()[0]


@pytest.mark.parametrize("keep", [0, 50, -1, "half", np.nan])
def test_a_budget_is_a_share(tiny, keep):
    with pytest.raises(InputError, match="share of the ink"):
        tiny("abstraction", 1).abstract(LADDERS, keep)


def test_a_goal_must_be_one_that_the_model_can_follow(tiny):
    with pytest.raises(InputError, match="takes no goal"):
        tiny("abstraction", 1).abstract(LADDERS, goal="ladder")
    with pytest.raises(UnknownNameError):
        tiny("goal-abstraction", 1).abstract(LADDERS, goal="owl")


@pytest.mark.parametrize("name", ["abstraction", "goal-abstraction"])
def test_the_policy_gradient_follows_the_reward(name, monkeypatch):
    """The reward here is for keeping the top of a sketch."""

    def reward(self, examples, whole, kept):
        ink = kept.segment_lengths()
        high, total = np.add.reduceat(
            [ink * (1 - kept.points[:, 1]), ink], kept.point_offsets[:-1], 1
        )
        return torch.tensor(high / total.clip(1e-6)).view(self.tries, -1)

    monkeypatch.setattr("sketchzoo_abstraction.objective.Reinforce._reward", reward)
    fields = {"epochs": 60, "batch_size": 16, "learning_rate": 1e-2, "precision": "float32"}
    model = sketchzoo.train(
        name, shapes()[2::4], settings={"width": 16}, init="none", progress=False, **fields
    )
    assert model.abstract(LADDERS.normalize(), 0.2).points[:, 1].mean() < 0.35


def test_the_adviser_improves_on_the_policy_alone(examples):
    model, adviser = sketchzoo.load("abstraction"), sketchzoo.load("duet-tiny")
    whole = sketchzoo.read(sorted(examples.glob("*.svg")))
    alone = keep_best(whole, model.worth(whole, 0.3, np.full(len(whole), NO_GOAL)), 0.3)
    truth, *answers = (
        torch.tensor(adviser.answer(each)).softmax(1)
        for each in (whole, alone, model.abstract(whole, 0.3))
    )
    assert (answers[1] * truth).sum() > (answers[0] * truth).sum()
