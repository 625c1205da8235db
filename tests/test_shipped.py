"""The stored weights do what their cards say."""

import numpy as np
import pytest

import sketchzoo
from sketchzoo.hub.config import WEIGHTS, read_config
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
RECOGNISERS = [*FLAGSHIPS, *BASELINES, *ELSEWHERE, "sketch-bert", "sketchformer"]
ON_PARTS = ["grouper", "sfsegnet", "sketchgcn", "sketchsegnet-plus", "spfusionnet"]
ON_STROKES = [*ON_PARTS, "abstraction", "goal-abstraction", "inpaint", "simplify"]
SEARCHING = [
    *("doodle2search", "dsh", "on-the-fly", "quadruplet-sbir", "sake", "scene-sketcher"),
    *("sem-pcyc", "siamese-l1", "sketch-gan", "sketchmate", "triplet-sbir"),
]
DRAWING = [
    *("ai-sketcher", "bezier-sketch", "cloud2curve", "doodle-sdq", "duet-draw", "pixelor"),
    *("pixelor-sorter", "skegan", "sketch-bert", "sketch-rnn", "sketch-rnn-unconditional"),
    *("sketchformer", "vaskegan"),
]
SOLID_OR_MOVING = ["barycenter-3d", "deepsketchhair", "sbvr", "sbvr-weak", "siamese-3d"]
WITH_PHOTOS = [
    *("contextual-gan", "photo2sketch", "pix2pix", "sketch-a-classifier", "sketch-cgan"),
    *("sketch-encdec", "sketch-locate", "texture-gan", "two-stage-gan"),
]
BUDGETS = [
    (51, ["mgt-base", "mgt-large"]),
    (14, ["duet-base", "duet-tiny", "duet-parts"]),
    (32, [*BASELINES, *ELSEWHERE]),
    (14, ON_STROKES),
    (22, [*SEARCHING, "duet-sbir", "duet-sbir-fine"]),
    (22, DRAWING),
    (10, SOLID_OR_MOVING),
    (15, WITH_PHOTOS),
]
SHIPPED = sorted(name for _, names in BUDGETS for name in names)


@pytest.fixture(scope="module", params=RECOGNISERS)
def model(request):
    return sketchzoo.load(request.param)


def test_these_are_the_models_with_weights():
    assert sorted(each.name for each in sketchzoo.list_models(pretrained=True)) == SHIPPED
    assert sketchzoo.load().config.name == "duet-base"


@pytest.mark.parametrize(("megabytes", "names"), BUDGETS)
def test_the_weights_are_within_their_budgets(megabytes, names):
    assert sum((HUB_CARDS / name / WEIGHTS).stat().st_size for name in names) <= megabytes * 1e6


@pytest.mark.parametrize("name", SHIPPED)
def test_the_weights_were_trained_under_their_own_name_and_measured(name):
    config = read_config(HUB_CARDS / name)
    assert config.history[-1].model == name and config.results
    assert sum(run.seen for run in config.history) > 10_000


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


@pytest.mark.slow
def test_the_card_is_borne_out_on_a_sample(model, shared):
    dataset = ELSEWHERE.get(model.config.name, "quickdraw")
    val = sketchzoo.datasets.load(dataset, shared / dataset, "val")
    sample = val[np.random.default_rng(0).permutation(len(val))[:300]]
    [stated] = [r for r in model.config.results if (r.split, r.metric) == ("val", "top-1")]
    assert sketchzoo.evaluate(model, sample)[0].value == pytest.approx(stated.value, abs=0.07)


@pytest.mark.slow
@pytest.mark.parametrize("name", [*ON_PARTS, "duet-parts"])
def test_the_card_is_borne_out_on_a_sample_of_parts(name, shared):
    model, test = sketchzoo.load(name), sketchzoo.datasets.load("spg", shared / "spg", "test")
    found = sketchzoo.evaluate(model, test[::20])[0]
    assert found.value == pytest.approx(model.config.results[0].value, abs=0.03)
