"""Each method can start from other weights, and be fine-tuned."""

import pytest

import sketchzoo
from sketchzoo.registry import registry

ONE_OF_EACH = {
    registry().models[info.name].architecture: info.name
    for info in sketchzoo.list_models("recognition")
    if info.name != "inception-v3"
}
QUICK = {"epochs": 1, "progress": False}


@pytest.mark.parametrize("name", ONE_OF_EACH.values())
def test_every_architecture_can_be_finetuned(tiny, data, name):
    model = tiny(name)
    tuned = sketchzoo.finetune(model, data[:4], epochs=2, progress=False)
    assert (tuned.answer(data[:2].sketches) != model.answer(data[:2].sketches)).any()


def test_a_method_starts_from_the_model_that_its_plugin_names(data):
    model, duet = sketchzoo.train("dvsf", data[:4], **QUICK), sketchzoo.load("duet-base")
    assert model.summary[0].weight.equal(duet.summary[0].weight)
    assert model.config.history[:-1] == duet.config.history


@pytest.mark.parametrize("start", [{"init": "none"}, {"preprocessing": {"size": 32}}])
def test_random_weights_are_not_frozen(data, start):
    with pytest.raises(sketchzoo.InputError, match="frozen="):
        sketchzoo.train("cnn-gru", data[:4], **start, **QUICK)


def test_init_none_starts_anew_and_the_card_says_so(data):
    [run] = sketchzoo.train("cnn-gru", data[:4], init="none", frozen=[], **QUICK).config.history
    assert "--init none" in run.command


def test_another_methods_loss_is_refused(tiny, data):
    with pytest.raises(sketchzoo.ModelError, match="is for a CnnGru"):
        sketchzoo.train(tiny("tcn"), data, loss="every-step", **QUICK)


def test_batch_norm_never_gets_a_batch_of_one(tiny, data):
    assert (
        sketchzoo.train(tiny("tcn"), data[:4], batch_size=1, **QUICK).config.history[-1].seen == 4
    )
