import json
import subprocess
import sys

import pytest
import torch

import faulty_models
import sketchzoo
from sketchzoo.registry import Architecture, ModelSpec, Task
from sketchzoo.testing import CheckFailed, cases, check_model, parametrize_with_checks, shapes
from throwaway import plugged

FAULTS = {
    "NoRecognizer": "tasks_are_implemented",
    "Constant": "answers_depend_on_input",
    "AlwaysDropsOut": "answers_repeat",
    "LeaksBatch": "alone_equals_batched",
    "FaintlyLeaksBatch": "alone_equals_batched",
    "LeaksBehindZeroGate": "alone_equals_batched",
    "KnowsItsPlace": "batch_order_is_ignored",
    "EditsInput": "input_is_untouched",
    "CountsCalls": "model_is_untouched",
    "StaysInEval": "model_is_untouched",
    "AnswersNothing": "empty_input_is_refused",
    "AnswersNan": "non_finite_input_is_refused",
    "ForgetsATensor": "save_and_load_round_trip",
    "SeesPosition": "position_is_ignored",
    "SeesScale": "scale_is_ignored",
    "DividesByStrokeLength": "extreme_drawings_are_answered",
    "TakesNoPictures": "pictures_are_accepted",
    "IgnoresPictures": "pictures_are_accepted",
    "RanksBackwards": "predictions_follow_logits",
    "StartsUnseeded": "seed_repeats",
    "TrainsUnseeded": "seed_repeats",
    "CannotLearn": "tiny_model_learns",
}
# These faults break more than one promise.
WIDE = {"NoRecognizer", "Constant", "AlwaysDropsOut", "KnowsItsPlace"}
WIDE |= {"TakesNoPictures", "IgnoresPictures"}


def toy(network="Sound", task="recognition", tables=None, **spec):
    return plugged(
        architectures=[Architecture("toy", model=f"faulty_models:{network}", tasks=(task,))],
        models=[ModelSpec(name, architecture="toy", **spec) for name in ("toy", "toy-2")],
        **(tables or {}),
    )


def outcome(model, check):
    return next(case for case in cases(model) if str(case).endswith(f"-{check}")).run()


def failures(model, learning=False):
    chosen = [case for case in cases(model) if learning or not str(case).endswith("_learns")]
    return {each.check for each in (case.run() for case in chosen) if each.status == "failed"}


@pytest.mark.parametrize("network", ["Sound", "Faint", "DeepWithBatchNorms"])
def test_a_sound_model_passes(network):
    with toy(network):
        assert failures("toy", learning=network == "Sound") == set()


@pytest.mark.parametrize(("network", "check"), FAULTS.items())
def test_a_fault_fails_its_check_and_no_other(network, check):
    with toy(network):
        failed = failures("toy", learning=check == "tiny_model_learns")
    assert check in failed
    assert failed == {check} or network in WIDE


def test_every_check_has_a_faulty_model():
    with toy():
        checks = {str(case).removeprefix("toy-") for case in cases("toy")}
    assert checks == {*FAULTS.values(), "weights_reproduce_sample"}


def test_constant_answers_pass_no_comparison():
    with toy("Constant"):
        assert {"alone_equals_batched", "scale_is_ignored"} <= failures("toy")


def test_stored_weights_must_reproduce_their_sample(tmp_path, monkeypatch):
    check = "weights_reproduce_sample"
    with toy():
        assert outcome("toy", check).status == "skipped"
        sketchzoo.create("toy", ["a", "b"]).save_pretrained(tmp_path)
        assert outcome(tmp_path, check).status == "passed"
        monkeypatch.setattr(faulty_models.Fitted, "place", lambda self, s: s.normalize(2.05))
        assert "off by" in outcome(tmp_path, check).detail
        config = json.loads((tmp_path / "config.json").read_text())
        (tmp_path / "config.json").write_text(json.dumps(config | {"sample": None}))
        assert "no sample" in outcome(tmp_path, check).detail


def test_promised_weights_must_exist(tmp_path):
    for promise in ({"weights": tmp_path}, {"default_for": ("recognition",)}):
        with toy(**promise):
            assert outcome("toy", "weights_reproduce_sample").status == "failed"


def test_one_call_checks_a_model_and_leaves_it_and_the_seed_alone():
    with toy():
        model = sketchzoo.create("toy", ["a", "b"])
        before, seed = model.head.weight.clone(), torch.get_rng_state()
        assert {each.status for each in check_model(model)} == {"passed", "skipped"}
    assert (model.training, model.precision, model.config.sample) == (True, "auto", None)
    assert torch.equal(model.head.weight, before)
    assert torch.equal(torch.get_rng_state(), seed)


def test_one_call_names_what_failed():
    with toy("CountsCalls"), pytest.raises(CheckFailed, match="toy fails model_is_untouched"):
        check_model("toy")


@pytest.mark.parametrize(
    ("expected", "check", "status", "detail"),
    [
        ({"scale_is_ignored": "size matters"}, "scale_is_ignored", "expected failure", "size"),
        ({"scale_is_ignored": " "}, "scale_is_ignored", "failed", "no reason"),
        (["scale_is_ignored"], "scale_is_ignored", "failed", "{check: reason}"),
        ({"scale_ignored": "a typo"}, "scale_is_ignored", "failed", "did you mean"),
        ({"answers_repeat": "once true"}, "answers_repeat", "failed", "it passes"),
    ],
)
def test_expected_failures(monkeypatch, expected, check, status, detail):
    monkeypatch.setattr(faulty_models.SeesScale, "expected_failures", expected, raising=False)
    with toy("SeesScale"):
        found = outcome("toy", check)
    assert found.status == status
    assert detail in found.detail


def test_a_new_task_brings_its_own_checks():
    task = Task("gloom", interface="faulty_models:Sound", checks="faulty_models:GLOOM")
    with toy("Faint", "gloom", {"tasks": [task]}):
        statuses = {each.check: each.status for each in (case.run() for case in cases("toy"))}
    assert statuses["answers_are_negative"] == "failed"
    assert statuses["alone_equals_batched"] == "passed"
    assert statuses["tiny_model_learns"] == "skipped"
    assert "scale_is_ignored" not in statuses


def test_pytest_cases_train_once_an_architecture_and_fail_as_tests():
    with toy("SeesScale"):
        tests = {p.id: p.values[0] for p in parametrize_with_checks(["toy", "toy-2"]).args[1]}
        tests["toy-2-position_is_ignored"]()
        with pytest.raises(CheckFailed, match="scaling"):
            tests["toy-2-scale_is_ignored"]()
        with pytest.raises(pytest.skip.Exception):
            tests["toy-weights_reproduce_sample"]()
    assert [name for name in tests if "learns" in name] == ["toy-tiny_model_learns"]


def test_the_command(cli):
    with toy():
        assert cli("check", "toy").code == 0
    with toy("CountsCalls"):
        result = cli("check", "toy", "--json")
    assert result.code == 1
    assert [r["check"] for r in result.rows if r["status"] == "failed"] == ["model_is_untouched"]
    unknown = cli("check", "no-such-model")
    assert (unknown.code, unknown.out, unknown.err.count("\n")) == (2, "", 1)


def test_the_checks_need_no_pytest():
    code = "import sys; sys.modules['pytest'] = None; import sketchzoo.testing.recognition"
    subprocess.run([sys.executable, "-c", code], check=True)


def test_shapes_are_seeded_and_labelled():
    data = shapes(3)
    assert data.sketches == shapes(3).sketches != shapes(3, seed=1).sketches
    assert [data.classes[target] for target in data.targets] == list(data.sketches.label)
