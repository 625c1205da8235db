from dataclasses import replace
from pathlib import Path

import pytest

from sketchzoo import SketchzooError, load
from sketchzoo.hub.locating import default_model
from sketchzoo.registry import registry


@pytest.fixture
def give_weights(monkeypatch):
    def give(name, weights):
        models = registry().models
        monkeypatch.setitem(models.entries, name, replace(models[name], weights=weights))

    return give


def test_every_spelling_of_a_folder(hub, tiny, monkeypatch):
    monkeypatch.setenv("HOME", str(Path.cwd()))
    monkeypatch.setenv("USERPROFILE", str(Path.cwd()))
    folder = tiny().save_pretrained("runs/cats")
    for name in (folder, "runs/cats", "./runs/cats/", "~/runs/cats", Path("~/runs/cats")):
        assert load(name).labels == ("cat", "dog")
    assert hub.requests == []


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("runs/cast", "did you mean 'runs.cats'.*write 'runs/cast@main'"),
        ("./alice/cats", "not a model's folder"),
        ("../cats", "not a model's folder"),
        ("a/b/c", "not a model's folder"),
        ("~nobody-at-all/cats", "not a model's folder"),
        (Path("alice/cats"), "not a model's folder"),
        ("runs/cats/model.safetensors", "not a model's folder"),
        ("alice/cats@../../x", "owner/repo"),
        ("alice/cats@", "owner/repo"),
        pytest.param("x/" + "y" * 5000, "not a model's folder", id="long"),
        ("runs", "has no config.json"),
        ("", "empty name"),
        ("mgt-lrage", "did you mean 'mgt-large'"),
        ("mgt-tiny", "`sketchzoo train mgt-tiny "),
    ],
)
def test_a_mistake_is_explained_without_asking_the_hub(hub, tiny, name, words):
    tiny().save_pretrained("runs/cats")
    with pytest.raises(SketchzooError, match=words):
        load(name)
    assert hub.requests == []


def test_a_mistyped_option_is_refused(hub, tiny):
    with pytest.raises(SketchzooError, match="did you mean 'token'"):
        load(tiny().save_pretrained("cats"), tokn="x")


def test_a_folder_and_a_registered_model_of_one_name(hub, tiny, refusal, give_weights, cli):
    name = default_model("recognition")
    tiny("in", "folder").save_pretrained(name)
    give_weights(name, None)
    assert load(name).labels == ("in", "folder")
    assert cli("info", name, "--json").rows[0]["labels"] == ["in", "folder"]
    give_weights(name, tiny("in", "zoo").save_pretrained(Path.cwd() / "zoo"))
    message = refusal(load, name)
    assert f"'./{name}'" in message
    assert f"'zoo:{name}'" in message
    assert load(f"./{name}").labels == load(Path(name)).labels == ("in", "folder")
    assert load(f"zoo:{name}").labels == load().labels == ("in", "zoo")


def test_a_folder_and_a_repository_of_one_name(hub, tiny, refusal):
    tiny("in", "folder").save_pretrained("alice/cats")
    tiny("on", "hub").push_to_hub("alice/cats")
    message = refusal(load, "alice/cats")
    assert "'./alice/cats'" in message
    assert "'alice/cats@main'" in message
    assert load("./alice/cats").labels == ("in", "folder")
    assert load("alice/cats@main").labels == ("on", "hub")


def test_a_plugin_can_keep_its_weights_on_the_hub(hub, tiny, give_weights):
    give_weights("mgt-tiny", tiny("pinned", "one").push_to_hub("alice/cats"))
    tiny().push_to_hub("alice/cats")
    assert load("mgt-tiny").labels == ("pinned", "one")
