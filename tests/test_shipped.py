"""The stored weights do what their cards say."""

import numpy as np
import pytest

import sketchzoo

SHIPPED = ["duet-base", "duet-tiny", "mgt-base", "mgt-large"]


@pytest.fixture(scope="module", params=SHIPPED)
def model(request):
    return sketchzoo.load(request.param)


def test_these_are_the_models_with_weights():
    assert sorted(each.name for each in sketchzoo.list_models(pretrained=True)) == SHIPPED
    assert sketchzoo.load().config.name == "duet-base"


def test_the_weights_were_trained_under_their_own_name(model):
    last = model.config.history[-1]
    assert last.model == model.config.name and last.seen > 10_000


@pytest.mark.parametrize("as_pictures", [False, True])
def test_the_examples_are_recognised(model, examples, as_pictures):
    files = sorted(examples.glob("*.svg"))
    sketches = sketchzoo.read(files)
    guesses = model.predict(sketches.render(300, 5) if as_pictures else sketches)
    assert [labels[0] for labels in guesses.labels] == [file.stem for file in files]


def test_point_density_does_not_change_the_answer(model, examples):
    cat = sketchzoo.read(examples / "cat.svg").normalize(100)
    assert model.predict(cat.resample(0.05)).labels[0][0] == "cat"


def test_the_card_is_borne_out_on_a_sample(model, shared):
    val = sketchzoo.datasets.load("quickdraw", shared / "quickdraw", "val")
    sample = val[np.random.default_rng(0).permutation(len(val))[:300]]
    [stated] = [r for r in model.config.results if (r.split, r.metric) == ("val", "top-1")]
    assert sketchzoo.evaluate(model, sample)[0].value == pytest.approx(stated.value, abs=0.07)
