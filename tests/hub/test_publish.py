import json
import os
import re
import shutil
import subprocess
import sys
import textwrap
import zipfile
from dataclasses import replace
from pathlib import Path

import pytest

from sketchzoo import load
from sketchzoo.hub import saving
from sketchzoo.hub.config import Result, read_config
from sketchzoo.registry import embedded, registry

ROOT = Path(__file__).parents[2]
NAMES = ("mgt-small", "mgt-tiny")
PUBLISH = ("publish", "--org", "zoo")


@pytest.fixture
def cards(hub, tiny, tmp_path, monkeypatch):
    """An embedded hub of two measured models."""
    folder = tmp_path / "hub_cards"
    monkeypatch.setattr(sys.modules[embedded.__module__], "HUB_CARDS", folder)
    for seed, name in enumerate(NAMES):
        model = tiny(name, "other", seed=seed)
        model.save_pretrained(folder / name)
        saving.record(model, [Result("doodles", "test", "top-1", 0.5, 10)], folder / name)
    return folder


@pytest.fixture
def restart(cards, monkeypatch):
    """Announces the models again, as a new process would."""

    def announce():
        models = registry().models
        for name in NAMES:
            monkeypatch.setitem(models.entries, name, replace(models[name], weights=embedded(name)))

    return announce


def drop_weights(cards):
    for path in cards.glob("*/model.safetensors"):
        path.unlink()


def listed(cli, name):
    return next(row for row in cli("list", "--json").rows if row["name"] == name)


def test_a_dry_run_touches_nothing(hub, cards, cli):
    rows = cli(*PUBLISH, "--dry-run", "--json").rows
    assert [row["repository"] for row in rows] == [f"zoo/{name}" for name in NAMES]
    assert hub.requests == []
    assert not (cards / "published.json").exists()


def test_published_names_load_from_the_hub_at_their_revision(hub, cards, cli, tiny, restart):
    restart()
    before = listed(cli, "mgt-tiny")
    assert before["metrics"]
    rows = cli(*PUBLISH, "--json").rows
    tiny("later", "commit").push_to_hub("zoo/mgt-tiny")
    drop_weights(cards)
    restart()
    hub.requests.clear()
    assert listed(cli, "mgt-tiny") == before
    assert "50.00%" in cli("info", "mgt-tiny").out
    assert cli(*PUBLISH, "--json").rows == [row | {"bytes": 0} for row in rows]
    assert hub.requests == []
    assert [load(name, token=False).labels[0] for name in NAMES] == list(NAMES)


def test_an_interrupted_publish_carries_on(hub, cards, cli):
    hub.before = lambda request: "mgt-tiny/commit" in request and "cut"
    assert cli(*PUBLISH).code == 2
    assert list(json.loads((cards / "published.json").read_text())["models"]) == ["mgt-small"]
    hub.before = lambda request: None
    hub.requests.clear()
    assert cli(*PUBLISH).code == 0
    assert [len(hub.repos[f"zoo/{name}"].commits) for name in NAMES] == [2, 2]
    assert not any(request.startswith("PUT") for request in hub.requests)


def test_a_stale_record_never_stands_for_retrained_weights(cards, cli, tiny, restart, refusal):
    cli(*PUBLISH)
    retrained = tiny("mgt-tiny", "other", seed=7)
    retrained.save_pretrained(cards / "mgt-tiny")
    assert embedded("mgt-tiny") == cards / "mgt-tiny"
    drop_weights(cards)
    restart()
    assert "has no weights" in refusal(load, "mgt-tiny")
    assert not listed(cli, "mgt-tiny")["pretrained"]
    assert "restore the weights" in cli(*PUBLISH).err
    retrained.save_pretrained(cards / "mgt-tiny")
    cli(*PUBLISH)
    drop_weights(cards)
    restart()
    assert load("mgt-tiny").config.sample == read_config(cards / "mgt-tiny").sample


def test_the_record_outlives_a_checkout_with_other_line_endings(cards, cli):
    cli(*PUBLISH)
    drop_weights(cards)
    config = cards / "mgt-tiny/config.json"
    config.write_bytes(config.read_bytes().replace(b"\n", b"\r\n"))
    assert embedded("mgt-tiny").startswith("zoo/mgt-tiny@")


@pytest.mark.parametrize(
    ("file", "content", "words"),
    [
        ("mgt-tiny/model.safetensors", "version https://git-lfs", "damaged"),
        ("published.json", '{"format_version": 2}', "upgrade sketchzoo"),
        ("published.json", '{"format_version": 1, "models": {"a": {}}}', "damaged"),
        ("published.json", "<<<<<<< HEAD", "damaged"),
    ],
)
def test_everything_is_checked_before_the_first_upload(hub, cards, cli, file, content, words):
    (cards / file).write_text(content)
    outcome = cli(*PUBLISH)
    assert (outcome.code, hub.requests) == (2, [])
    assert words in outcome.err


def test_users_must_be_able_to_read_what_is_published(hub, cards, cli, tiny):
    tiny().push_to_hub("zoo/mgt-small", private=True)
    assert "is private" in cli(*PUBLISH).err
    assert not (cards / "published.json").exists()


def test_nothing_to_publish_and_nowhere_to_publish(cards, cli):
    assert "--org" in cli("publish", "--org", "zoo/models").err
    shutil.rmtree(cards)
    assert "holds no models" in cli(*PUBLISH).err


@pytest.mark.slow
def test_a_wheel_without_weights_loads_them_from_the_hub(hub, cards, cli, tmp_path):
    (cards / "mgt-tiny").rename(cards / "mgt-base")
    cli(*PUBLISH)
    for name in ("core", "plugins"):
        shutil.copytree(ROOT / name, tmp_path / name, ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copy(ROOT / "README.md", tmp_path)
    [setting] = re.findall("```toml\n(.*?)```", (ROOT / "docs/releasing.md").read_text(), re.DOTALL)
    project, setting = (ROOT / "pyproject.toml").read_text("utf-8"), textwrap.dedent(setting)
    project = f"{project.replace(setting, '')}\n{setting}"
    (tmp_path / "pyproject.toml").write_text(project, "utf-8")
    subprocess.check_call([sys.executable, "-m", "hatchling", "build", "-t", "wheel"], cwd=tmp_path)
    with zipfile.ZipFile(next(tmp_path.glob("dist/*.whl"))) as wheel:
        assert not [name for name in wheel.namelist() if name.endswith(".safetensors")]
        wheel.extractall(tmp_path / "site")
    script = "import sketchzoo; print(*sketchzoo.load('mgt-base').labels)"
    env = os.environ | hub.env | {"PYTHONPATH": str(tmp_path / "site")}
    printed = subprocess.check_output([sys.executable, "-c", script], env=env)
    assert printed.split() == [b"mgt-tiny", b"other"]
