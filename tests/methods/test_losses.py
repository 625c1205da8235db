import numpy as np
import pytest
import torch

import sketchzoo
from sketchzoo import StrokeSeq
from sketchzoo_losses.center import SketchCenter, typical
from sketchzoo_losses.risk import BayesianRisk

MODELS = [model.name for model in sketchzoo.list_models("recognition", pretrained=True)]


def trained(model, data, **changes):
    schedule = {"epochs": 20, "batch_size": 16, "learning_rate": 1e-2}
    return sketchzoo.train(model, data, precision="float32", progress=False, **schedule, **changes)


@pytest.mark.parametrize("name", MODELS)
def test_every_recogniser_has_features_for_the_losses(tiny, data, name):
    model = tiny(name).train()
    for kind in (SketchCenter, BayesianRisk):
        with_term, without = (kind(model, weight).eval()(data[:8], "model") for weight in (1, 0))
        assert with_term > without and with_term.requires_grad


def test_the_emptiest_and_the_fullest_are_not_typical():
    combs = StrokeSeq.from_lists([[[(0, y), (n, y)] for y in (0, 50)] for n in range(10, 51)])
    assert np.flatnonzero(~typical(combs)).tolist() == [0, 1, 39, 40]


def test_centres_are_class_means_and_do_not_learn(tiny, data):
    with pytest.raises(sketchzoo.ModelError, match="only guesses"):
        SketchCenter(tiny("tcn")).begin(data)
    model = trained(tiny("tcn"), data)
    loss = SketchCenter(model)
    loss.begin(data)
    features = model.with_features(**model.inputs(model.view(data[data.targets == 2].sketches)))[1]
    torch.testing.assert_close(loss.centres[2], features.mean(0))
    assert len([*loss.parameters()]) == len([*model.parameters()])


def test_the_risk_is_a_chance_of_confusion(tiny):
    torch.manual_seed(0)
    risk, truth, noise = BayesianRisk(tiny("tcn")), torch.arange(200) % 4, torch.randn(200, 4)
    assert risk.term(noise, truth).item() == pytest.approx(0.5, abs=0.02)
    assert risk.term(torch.eye(4)[truth] + 0.05 * noise, truth) < 1e-3
    assert risk.term(noise[:4], truth[:4]) == 0


@pytest.mark.parametrize("loss", ["sketch-center", "bayesian-risk"])
def test_a_recipe_can_name_them(tiny, data, loss):
    model = trained(trained(tiny("tcn"), data, options={"smoothing": 0.1}), data, loss=loss)
    assert sketchzoo.evaluate(model, data)[0].value > 0.9
