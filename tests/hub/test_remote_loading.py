import os
import runpy
import subprocess
import sys

import pytest
import torch
from huggingface_hub import constants

import sketchzoo
from hub_server import ALICE, BOB
from sketchzoo import load

REPO = "alice/cats"


def test_a_pushed_model_comes_back_unchanged(hub, tiny):
    model = tiny()
    model.push_to_hub(REPO)
    loaded = load(REPO, device="cpu")
    assert loaded.labels == model.labels
    torch.testing.assert_close(loaded.state_dict(), model.state_dict(), rtol=0, atol=0)


def test_a_revision_pins_the_model(hub, tiny):
    first = tiny("old", "older").push_to_hub(REPO)
    hub.repos[REPO].refs["release/v1"] = hub.repos[REPO].refs["main"]
    tiny("new", "newer").push_to_hub(REPO)
    assert load(REPO).labels == ("new", "newer")
    assert load(first).labels == load(f"{REPO}@release/v1").labels == ("old", "older")
    hub.requests.clear()
    load(first)
    assert hub.requests == []


def test_a_branch_that_moves_during_a_load_does_not_mix_two_models(hub, tiny):
    tiny("a", "b", "c").push_to_hub("alice/other")
    tiny().push_to_hub(REPO)

    def move(request):
        if request.endswith("model.safetensors"):
            hub.commit(REPO, hub.files("alice/other"))

    hub.before = move
    assert load(REPO).labels == ("cat", "dog")


def test_a_private_model_needs_its_owners_token(hub, tiny, refusal):
    tiny().push_to_hub(REPO, private=True)
    assert hub.repos[REPO].private
    for token in (False, BOB):
        assert "private; check the name" in refusal(load, REPO, token=token)
    assert load(REPO, token=ALICE).labels == ("cat", "dog")


@pytest.mark.parametrize("token", ["hf_secret", "hf_secret\nmore"])
def test_a_bad_token_is_not_repeated_in_the_message(hub, tiny, refusal, token):
    tiny().push_to_hub(REPO)
    message = refusal(load, REPO, token=token)
    assert "token" in message
    assert "hf_secret" not in message


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("alice/nothing", "does not exist"),
        ("alice/empty@v9", "no such revision"),
        ("alice/empty", "config.json from alice/empty: it has no such file"),
    ],
)
def test_what_is_missing_is_named(hub, cli, name, words):
    hub.commit("alice/empty", {"README.md": b"Soon."})
    outcome = cli("info", name)
    assert (outcome.code, outcome.err.count("\n")) == (2, 1)
    assert words in outcome.err


def test_a_download_that_breaks_once_carries_on(hub, tiny):
    tiny().push_to_hub(REPO)
    faults = iter(["cut"])
    hub.before = lambda request: request.startswith("GET /lfs") and next(faults, None)
    assert load(REPO).labels == ("cat", "dog")
    assert sum(request.startswith("GET /lfs") for request in hub.requests) == 2


@pytest.mark.parametrize(
    ("step", "fault", "words"),
    [("GET /lfs", "cut", "connection"), ("HEAD", "cut", "connection"), ("HEAD", 503, "503")],
)
def test_a_failed_download_leaves_nothing_in_the_way(hub, tiny, refusal, step, fault, words):
    tiny().push_to_hub(REPO)
    hub.before = lambda request: request.startswith(step) and fault
    assert words in refusal(load, REPO)
    hub.before = lambda request: None
    assert load(REPO).labels == ("cat", "dog")


def test_a_warm_cache_needs_no_hub(hub, tiny, refusal, monkeypatch):
    pinned = tiny().push_to_hub(REPO)
    assert "not in the cache" in refusal(load, REPO, local_files_only=True)
    load(REPO)
    hub.before = lambda request: "cut"
    assert load(REPO).labels == ("cat", "dog")
    hub.requests.clear()
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", True)
    assert load(REPO).labels == load(pinned).labels == ("cat", "dog")
    assert "HF_HUB_OFFLINE" in refusal(load, "alice/dogs")
    assert "HF_HUB_OFFLINE" in refusal(tiny().push_to_hub, REPO)
    assert hub.requests == []


def test_a_damaged_cache_is_mended_as_the_message_says(hub, tiny, refusal, tmp_path):
    tiny().push_to_hub(REPO)
    options = {"cache_dir": tmp_path / "elsewhere"}
    load(REPO, **options)
    [cached] = options["cache_dir"].glob("*/snapshots/*/model.safetensors")
    cached.write_bytes(cached.read_bytes()[:-1])
    assert "force_download=True" in refusal(load, REPO, **options)
    assert load(REPO, force_download=True, **options).labels == ("cat", "dog")


def test_info_needs_neither_weights_nor_torch(hub, tiny):
    tiny().push_to_hub(REPO)
    hub.requests.clear()
    script = f"""
import sys
from sketchzoo.cli import main
assert main(["info", "mgt-tiny"]) == 0 and "huggingface_hub" not in sys.modules
assert main(["info", "{REPO}"]) == 0 and "torch" not in sys.modules
"""
    printed = subprocess.check_output([sys.executable, "-c", script], env=os.environ | hub.env)
    assert b"cat, dog" in printed
    assert {request.rpartition("/")[2] for request in hub.requests} == {"config.json"}


def test_an_endless_timeout_is_cut_to_what_the_client_can_wait(monkeypatch):
    monkeypatch.setenv("HF_HUB_ETAG_TIMEOUT", str(10**9))
    runpy.run_path(sketchzoo.__file__)
    assert int(os.environ["HF_HUB_ETAG_TIMEOUT"]) * 1000 < 2**31
