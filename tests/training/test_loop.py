import signal
import subprocess
import sys
import time
from dataclasses import replace
from pathlib import Path

import pytest
import torch
from torch import nn

import sketchzoo
from drawings import polygons
from sketchzoo import InputError, ModelError, SketchzooError
from sketchzoo.hub.weights import checksum
from sketchzoo.nn import Objective
from sketchzoo.registry import Loss, registry
from sketchzoo.tasks import CrossEntropy
from sketchzoo.training.loop import Learner
from sketchzoo.training.sampling import Sampler

DATA = polygons()


def train(out=None, **options):
    options = {"epochs": 4, "batch_size": 16, "precision": "float32", "progress": False} | options
    return sketchzoo.train("mgt-tiny", DATA, out, settings={"width": 8, "layers": 1}, **options)


class Contest(Objective):
    """A critic and the model take turns, as in a GAN."""

    def __init__(self, model):
        super().__init__(model)
        self.critic = nn.Linear(3, 1)

    def players(self):
        return {"critic": self.critic.parameters(), "model": self.model.parameters()}

    def forward(self, examples, player):
        logits = self.model(**self.model.inputs(self.model.view(examples.sketches)))
        verdict = self.critic(logits.softmax(1) + torch.randn(3)).mean()
        return verdict if player == "critic" else -verdict


@pytest.fixture
def contest(monkeypatch):
    monkeypatch.setitem(sys.modules, "contest", sys.modules[__name__])
    loss = Loss("contest", objective="contest:Contest")
    monkeypatch.setitem(registry().losses.entries, "contest", loss)


def interrupt_after(steps, monkeypatch):
    step, left = Learner.step, iter(range(steps))

    def counted(*arguments):
        if next(left, None) is None:
            raise KeyboardInterrupt
        return step(*arguments)

    monkeypatch.setattr(Learner, "step", counted)


def test_what_training_saves_predicts(tmp_path):
    train(tmp_path, epochs=15)
    assert sorted(p.name for p in tmp_path.iterdir()) == [
        "README.md",
        "config.json",
        "model.safetensors",
    ]
    model = sketchzoo.load(tmp_path)
    assert sketchzoo.evaluate(model, polygons(seed=1))[0].value > 0.9
    assert model.config.recipe.epochs == 15
    assert model.config.history[0].seen == 15 * len(DATA)


@pytest.mark.parametrize("steps", [3, 9])
def test_a_resumed_run_ends_where_an_unbroken_one_does(tmp_path, monkeypatch, contest, steps):
    stages = [{"augmentations": [{"name": "rotate"}], "optimizer": "muon"}, {"loss": "contest"}]
    unbroken = train(stages=stages)
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        interrupt_after(steps, patch)
        train(tmp_path, stages=stages, checkpoint_minutes=0)
    assert sketchzoo.load(tmp_path).config.history[0].seen == 16 * steps
    with pytest.raises(InputError, match="unfinished run"):
        train(tmp_path, stages=stages, seed=1)
    resumed = train(tmp_path, stages=stages)
    assert checksum(resumed.state_dict()) == checksum(unbroken.state_dict())


@pytest.mark.slow
def test_a_killed_run_resumes(tmp_path):
    script = (
        "import sys, sketchzoo; from drawings import polygons; "
        "sketchzoo.train('mgt-tiny', polygons(), sys.argv[1], epochs=150, checkpoint_minutes=0)"
    )
    command, tests = [sys.executable, "-c", script, tmp_path], Path(__file__).parents[1]
    with subprocess.Popen(command, cwd=tests) as first:
        while first.poll() is None and not (tmp_path / "checkpoint.safetensors").exists():
            time.sleep(0.05)
        first.send_signal(signal.SIGKILL)
    second = subprocess.run(command, cwd=tests, capture_output=True, text=True, check=True)
    assert "resuming after" in second.stderr
    assert sketchzoo.load(tmp_path).config.history[0].seen == 150 * len(DATA)


def test_a_budget_in_minutes_ends_the_run():
    [run] = train(epochs=None, minutes=0.005).config.history
    assert run.minutes >= 0.005
    assert run.seen > 0


def test_frozen_parameters_stay_and_the_source_is_untouched():
    source = train(epochs=1)
    before = checksum(source.state_dict())
    tuned = sketchzoo.train(source, DATA, epochs=2, frozen=["layers.*"], progress=False)
    assert checksum(source.state_dict()) == before
    assert checksum(tuned.layers.state_dict()) == checksum(source.layers.state_dict())
    assert not torch.equal(tuned.head[1].weight, source.head[1].weight)
    assert all(parameter.requires_grad for parameter in tuned.parameters())
    assert len(tuned.config.history) == 2


def test_a_finished_model_is_not_overwritten(tmp_path):
    train(tmp_path, epochs=1)
    with pytest.raises(InputError, match="already holds a model"):
        train(tmp_path)


@pytest.mark.parametrize("change", [{"epochs": -1}, {"learning_rat": 1}, {"optimizer": "sgd"}])
def test_a_bad_recipe_is_refused(change):
    with pytest.raises(ModelError, match="bad recipe"):
        train(**change)


def test_training_leaves_the_callers_random_state_alone():
    state = torch.get_rng_state()
    train(epochs=1)
    assert torch.equal(torch.get_rng_state(), state)


def test_an_epoch_repeats_small_classes_and_misses_nothing():
    uneven = DATA[12:]
    sampler = Sampler(uneven, train(epochs=1).config.recipe)
    epoch = sampler.batch(0, len(sampler))
    assert set(epoch.rows) == set(uneven.rows)
    assert (epoch.targets == 0).sum() == 16


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"options": {"smothing": 0.1}}, "its options are: smoothing"),
        ({"options": {"smoothing": 2}}, "bad option smoothing"),
        ({"frozen": ["layer.*"]}, "matches no parameter"),
        ({"frozen": ["*"]}, "nothing to train"),
        ({"precision": "bf16"}, "unknown precision"),
    ],
)
def test_a_mistake_is_named(change, message):
    with pytest.raises(SketchzooError, match=message):
        train(**change)


def test_a_start_that_hardly_fits_is_refused():
    with pytest.raises(InputError, match="of the weights of duet-base fit duet-tiny"):
        sketchzoo.train("duet-tiny", DATA, init=sketchzoo.create("duet-base", DATA.classes))


def test_a_run_does_not_resume_from_another_start(tmp_path, monkeypatch):
    other = train(epochs=1)
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        interrupt_after(2, patch)
        train(tmp_path, checkpoint_minutes=0)
    with pytest.raises(InputError, match="unfinished run"):
        train(tmp_path, init=other)


def test_pictures_are_traced_for_an_augmentation_that_needs_strokes():
    pictures = replace(DATA[::4], store=DATA[::4].sketches.render(48), rows=None)
    model = train(epochs=1)
    changes = {"epochs": 1, "augmentations": [{"name": "scramble"}], "progress": False}
    [_, run] = sketchzoo.train(model, pictures, **changes).config.history
    assert run.seen >= len(pictures)
    assert run.command.startswith("sketchzoo train ./run-1 --data DATA --out run-2 --epochs 1")


def test_only_a_shipped_card_has_the_plugins_notes(cli, tmp_path):
    sketchzoo.create("mgt-base", ["a", "b"], {"width": 8}).save_pretrained(tmp_path / "run")
    assert cli("ship", tmp_path / "run", "--out", tmp_path / "shipped").code == 0
    cards = [(tmp_path / name / "README.md").read_text("utf-8") for name in ("run", "shipped")]
    assert ["70.70%" in card and "subset" in card for card in cards] == [False, True]


@pytest.mark.slow
def test_two_processes_share_the_training(tmp_path):
    for target, name in enumerate(DATA.classes):
        DATA[DATA.targets == target].sketches.save(tmp_path / "data" / f"{name}.ndjson")
    launch = [sys.executable, "-m", "torch.distributed.run", "--nproc-per-node", "2"]
    launch += ["--rdzv-backend", "c10d", "--rdzv-endpoint", "127.0.0.1:0"]
    launch += ["--local-addr", "127.0.0.1", "-m", "sketchzoo"]
    arguments = ["train", "mgt-tiny", "--data", "data", "--out", "run", "--epochs", "80"]
    arguments += ["--set", "learning_rate=0.002"]
    subprocess.run([*launch, *arguments], cwd=tmp_path, check=True, timeout=600)
    model = sketchzoo.load(tmp_path / "run")
    assert model.config.history[0].hardware != "1 CPU core"
    assert sketchzoo.evaluate(model, polygons(seed=1))[0].value > 0.8


def test_a_later_run_starts_with_the_examples_that_the_first_did_not_see(monkeypatch):
    batch, rows = CrossEntropy.batch, []

    def noted(objective, examples):
        rows.extend(map(str, examples.sketches.to_lists()))
        return batch(objective, examples)

    monkeypatch.setattr(CrossEntropy, "batch", noted)
    options = {"workers": 0, "epochs": 0.5, "batch_size": len(DATA) // 2}
    train(init=train(**options), **options)
    assert len(set(rows)) == len(rows) == len(DATA)


@pytest.mark.skipif(sys.platform != "linux", reason="workers are forked")
def test_workers_change_nothing():
    alone, helped = (
        train(epochs=1, workers=count, augmentations=[{"name": "rotate"}]) for count in (0, 2)
    )
    torch.testing.assert_close(alone.state_dict(), helped.state_dict(), atol=1e-3, rtol=0)
