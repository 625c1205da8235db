import json

import numpy as np
import pytest
import torch
import yaml

import sketchzoo
from drawings import polygons, scribbles
from sketchzoo import ModelError
from sketchzoo.hub import saving, weights


@pytest.fixture
def model():
    torch.manual_seed(0)
    return sketchzoo.create("mgt-tiny", polygons().classes, {"width": 64, "layers": 1})


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_saving_loses_nothing(model, tmp_path):
    loaded = sketchzoo.load(model.save_pretrained(tmp_path))
    torch.testing.assert_close(loaded.state_dict(), model.state_dict(), atol=0, rtol=0)
    assert loaded.labels == model.labels
    assert model.training


def test_int8_is_smaller_close_and_stable(model, tmp_path):
    full, small = model.save_pretrained(tmp_path / "a"), tmp_path / "b"
    loaded = sketchzoo.load(model.save_pretrained(small, int8=True))
    assert len(contents(small)["model.safetensors"]) < len(contents(full)["model.safetensors"]) / 2
    np.testing.assert_allclose(loaded.answer(scribbles(3)), model.answer(scribbles(3)), atol=0.02)
    again = sketchzoo.load(loaded.save_pretrained(tmp_path / "c", int8=True))
    assert weights.checksum(again.state_dict()) == weights.checksum(loaded.state_dict())


def test_a_failed_save_leaves_the_old_model(model, tmp_path, monkeypatch):
    before = contents(model.save_pretrained(tmp_path))

    def full_disk(*_):
        raise OSError("No space left on device")

    monkeypatch.setattr(saving.cards, "generate", full_disk)
    with pytest.raises(OSError, match="No space"):
        sketchzoo.create("mgt-tiny", ["a", "b"]).save_pretrained(tmp_path)
    assert contents(tmp_path) == before


def test_other_peoples_files_are_not_replaced(model, tmp_path):
    card = model.save_pretrained(tmp_path) / "README.md"
    card.write_text("Mine\n" + card.read_text("utf-8"), "utf-8")
    model.save_pretrained(tmp_path)
    assert card.read_text("utf-8").startswith("Mine")
    (tmp_path / "config.json").write_text('{"model_type": "bert"}')
    with pytest.raises(ModelError, match="another folder"):
        model.save_pretrained(tmp_path)


def test_results_last_only_as_long_as_the_weights(model, tmp_path):
    results = sketchzoo.evaluate(model, polygons())
    saving.record(model, results, model.save_pretrained(tmp_path))
    header = yaml.safe_load((tmp_path / "README.md").read_text("utf-8").split("\n---\n")[0])
    assert header["model-index"][0]["results"][0]["metrics"][0]["value"] == results[0].value

    loaded = sketchzoo.load(tmp_path)
    assert sketchzoo.load(loaded.save_pretrained(tmp_path)).config.results == tuple(results)
    loaded.table.weight.data += 1
    assert sketchzoo.load(loaded.save_pretrained(tmp_path)).config.results == ()


def test_a_name_stays_text_on_the_card(model, tmp_path):
    model.config = model.config.replace(name="<script>[a](b)\n# c")
    card = (model.save_pretrained(tmp_path) / "README.md").read_text("utf-8")
    assert "# \\<script\\>\\[a\\](b) # c\n" in card


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"settings": {"width": 64, "layers": 2}}, "do not fit"),
        ({"settings": {"width": 64, "layers": 1, "depth": 3}}, "unknown field"),
        ({"labels": ["a"]}, "do not fit"),
    ],
)
def test_loading_is_strict(model, tmp_path, change, message):
    config = model.save_pretrained(tmp_path) / "config.json"
    config.write_text(json.dumps(json.loads(config.read_bytes()) | change))
    with pytest.raises(ModelError, match=message):
        sketchzoo.load(tmp_path)
