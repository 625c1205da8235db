"""The stored weights do what their cards say."""

from collections import Counter

import numpy as np
import pytest

import sketchzoo
from sketchzoo.registry.embedded import HUB_CARDS

FLAGSHIPS = ["duet-base", "duet-tiny", "mgt-base", "mgt-large"]
BASELINES = [
    "bigru-small",
    "cnn-gru",
    "dab-net",
    "dual-gru",
    "dvsf",
    "gcn-small",
    "mobilenetv2",
    "rot-def",
    "sketch-a-net",
    "sketch-r2cnn-small",
    "tcn-small",
]
ELSEWHERE = {"hybrid-transformer": "sketchy", "multi-granular": "tu-berlin"}
SHIPPED = sorted([*FLAGSHIPS, *BASELINES, *ELSEWHERE])
MEGABYTES = {"mgt": 51, "duet": 14, "other": 32}


@pytest.fixture(scope="module", params=SHIPPED)
def model(request):
    return sketchzoo.load(request.param)


def test_these_are_the_models_with_weights():
    assert sorted(each.name for each in sketchzoo.list_models(pretrained=True)) == SHIPPED
    assert sketchzoo.load().config.name == "duet-base"


def test_the_weights_are_within_their_budgets():
    used = Counter()
    for file in HUB_CARDS.glob("*/model.safetensors"):
        family = file.parent.name.partition("-")[0]
        used[family if family in MEGABYTES else "other"] += file.stat().st_size / 1e6
    assert used <= Counter(MEGABYTES)


def test_the_weights_were_trained_under_their_own_name(model):
    last = model.config.history[-1]
    assert last.model == model.config.name and last.seen > 10_000


@pytest.mark.parametrize("as_pictures", [False, True])
def test_the_examples_are_recognised(model, examples, as_pictures):
    files = [file for file in sorted(examples.glob("*.svg")) if file.stem in model.labels]
    sketches = sketchzoo.read(files)
    guesses = model.predict(sketches.render(300, 5) if as_pictures else sketches)
    right = [labels[0] == file.stem for labels, file in zip(guesses.labels, files, strict=True)]
    assert np.mean(right) >= (1 if model.config.name in FLAGSHIPS else 0.5)


def test_point_density_does_not_change_the_answer(model, examples):
    bicycle = sketchzoo.read(examples / "bicycle.svg").normalize(100)
    dense, plain = model.predict([bicycle.resample(0.05), bicycle], top_k=1).labels
    assert dense == plain


def test_the_card_is_borne_out_on_a_sample(model, shared):
    dataset = ELSEWHERE.get(model.config.name, "quickdraw")
    val = sketchzoo.datasets.load(dataset, shared / dataset, "val")
    sample = val[np.random.default_rng(0).permutation(len(val))[:300]]
    [stated] = [r for r in model.config.results if (r.split, r.metric) == ("val", "top-1")]
    assert sketchzoo.evaluate(model, sample)[0].value == pytest.approx(stated.value, abs=0.07)
