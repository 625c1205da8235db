import numpy as np
import pytest

import sketchzoo


@pytest.fixture(scope="module", params=["mgt-base", "mgt-large"])
def model(request):
    return sketchzoo.load(request.param)


def test_the_examples_are_recognised(model, examples):
    files = sorted(examples.glob("*.svg"))
    assert [labels[0] for labels in model.predict(files).labels] == [file.stem for file in files]


def test_point_density_does_not_change_the_answer(model, examples):
    cat = sketchzoo.read(examples / "cat.svg").normalize(100)
    assert model.predict(cat.resample(0.05)).labels[0][0] == "cat"


def test_the_card_is_borne_out_on_a_sample(model, shared):
    val = sketchzoo.datasets.load("quickdraw", shared / "quickdraw", "val")
    sample = val[np.random.default_rng(0).permutation(len(val))[:300]]
    [stated] = [r for r in model.config.results if (r.split, r.metric) == ("val", "top-1")]
    assert sketchzoo.evaluate(model, sample)[0].value == pytest.approx(stated.value, abs=0.07)
