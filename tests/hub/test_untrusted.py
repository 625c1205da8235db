import json
import pickle
from pathlib import Path

import pytest
import torch
from torch.overrides import TorchFunctionMode

from sketchzoo import load

REPO = "bob/model"


@pytest.fixture
def upload(hub, tiny):
    """Puts a model on the Hub, with other files or other fields in its config."""

    def put(files=None, **fields):
        stored = {path.name: path.read_bytes() for path in tiny().save_pretrained("m").iterdir()}
        config = json.dumps(json.loads(stored["config.json"]) | fields).encode()
        hub.commit(REPO, stored | {"config.json": config} | (files or {}))
        return stored

    return put


def fetched(hub):
    return {request.rpartition("/")[2] for request in hub.requests if "/resolve/" in request}


class Touches:
    """Unpickling this leaves a file behind."""

    def __reduce__(self):
        return Path.touch, (Path("ran"),)


def test_nothing_else_is_fetched_or_run(hub, upload):
    script = b"open('ran', 'w')"
    upload({"pytorch_model.bin": pickle.dumps(Touches()), "mgt.py": script, "__init__.py": script})
    assert load(REPO).labels == ("cat", "dog")
    assert fetched(hub) == {"config.json", "model.safetensors"}
    assert not Path("ran").exists()


@pytest.mark.parametrize(
    ("name", "words"), [("model.safetensors", "damaged"), ("pytorch_model.bin", "no such file")]
)
def test_pickled_weights_are_never_read(upload, refusal, name, words):
    upload({"model.safetensors": None} | {name: pickle.dumps(Touches())})
    assert words in refusal(load, REPO)
    assert not Path("ran").exists()


def test_a_config_cannot_name_code(upload, refusal, monkeypatch):
    Path("planted.py").write_text("open('ran', 'w')")
    monkeypatch.syspath_prepend(Path.cwd())
    upload(architecture="planted:Network", plugin="planted")
    assert "not installed" in refusal(load, REPO)
    assert not Path("ran").exists()


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"format_version": 2, "novelty": 1}, "upgrade sketchzoo"),
        ({"architecture": "owl", "plugin": "sketchzoo-owl"}, "plugin 'sketchzoo-owl'"),
        ({"auto_map": {"AutoModel": "mgt.Network"}}, "auto_map"),
        ({"files": {"config.json": b"[" * 100_000}}, "not a sketchzoo model's config"),
        ({"files": {"config.json": b"\xff\xfe"}}, "not a sketchzoo model's config"),
    ],
)
def test_an_unusable_config_is_refused_before_the_weights(hub, upload, refusal, fields, words):
    upload(**fields)
    assert words in refusal(load, REPO)
    assert fetched(hub) == {"config.json"}


class Largest(TorchFunctionMode):
    """Counts the values in the largest tensor that takes memory."""

    values = 0

    def __torch_function__(self, func, types, args=(), kwargs=None):
        result = func(*args, **(kwargs or {}))
        if isinstance(result, torch.Tensor) and not result.is_meta:
            self.values = max(self.values, result.numel())
        return result


@pytest.mark.parametrize(
    "fields",
    [
        {"settings": {"width": 10**12}},
        {"settings": {"width": -8}},
        {"settings": {"width": 8, "layers": 10**9}},
        {"settings": {"width": 65_536, "layers": 1_024}},
        {"settings": {"width": 4_096, "layers": 1_024}},
        {"preprocessing": {"max_points": 10**12}},
    ],
)
def test_absurd_sizes_are_refused_before_they_are_allocated(upload, refusal, fields):
    upload(**fields)
    with Largest() as largest:
        message = refusal(load, REPO)
    assert "settings" in message or "preprocessing" in message
    assert largest.values < 10_000_000


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[: len(data) // 2],
        lambda data: data[:-1] + bytes([data[-1] ^ 1]),
        lambda data: (1 << 60).to_bytes(8, "little") + data[8:],
    ],
)
def test_corrupt_weights_are_refused(hub, upload, refusal, damage):
    hub.commit(REPO, {"model.safetensors": damage(upload()["model.safetensors"])})
    assert "damaged" in refusal(load, REPO)


def test_weights_of_another_shape_are_refused(upload, refusal):
    upload(labels=["a", "b", "c"])
    assert "do not fit" in refusal(load, REPO)
