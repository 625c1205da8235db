"""The JSON API answers as the library does."""

import base64
import io
import json
import re
import shutil
import subprocess

import numpy as np
import pytest
from PIL import Image

import sketchzoo
from sketchzoo import StrokeSeq
from studio.stranger import MARKUP

TICK = [[[0, 50], [30, 90], [100, 0]]]


def as_file(content, filename="file"):
    return {"file": base64.b64encode(content).decode(), "filename": filename}


def ask(api, path, **body):
    reply = api.post(path, json=body)
    assert reply.status_code == 200, reply.text
    return reply.json()


def test_a_guess_is_that_of_predict(api, drawn):
    expected = sketchzoo.load("duet-tiny").predict(StrokeSeq.from_lists([drawn("cat")]), top_k=3)
    guess = ask(api, "models/duet-tiny/predict", strokes=drawn("cat"), top_k=3)
    assert guess["labels"] == list(expected.labels[0]) and guess["labels"][0] == "cat"
    np.testing.assert_allclose(guess["scores"], expected.scores[0], atol=1e-5)


@pytest.mark.parametrize("suffix", ["svg", "png", "ndjson"])
def test_a_saved_drawing_opens_again(api, drawn, suffix):
    file = as_file(api.post(f"write/{suffix}", json={"strokes": drawn("sun")}).content)
    opened = ask(api, "read", **file)
    assert (opened["preview"] is not None) == (suffix == "png")
    for drawing in (file, {"strokes": opened["strokes"]}):
        assert ask(api, "models/duet-tiny/predict", **drawing)["labels"][0] == "sun"


def test_a_file_with_too_many_strokes_opens_with_its_longest(api):
    strokes = [[[at, at], [0, 1 + at]] for at in range(1500)]
    opened = ask(api, "read", **as_file(json.dumps({"drawing": strokes}).encode(), "a.ndjson"))
    assert len(opened["strokes"]) == 750 and opened["strokes"][-1] == [[1499, 0], [1499, 1500]]


def test_parts_come_for_each_point_and_as_a_figure(api, drawn):
    duck = drawn("parts/duck")
    found = ask(api, "models/duet-parts/segment", strokes=duck, category="duck")
    assert [*map(len, found["parts"])] == [*map(len, duck)]
    [figure] = found["figures"]
    assert {name for name, _ in figure["legend"]} == {x for each in found["parts"] for x in each}
    assert {colour for _, colour in figure["legend"]} == {*figure["colors"]}


def test_a_seed_repeats_a_sample(api):
    first, again = (ask(api, "models/sketch-rnn/sample", n=2, seed=1) for _ in range(2))
    assert first == again and [each["label"] for each in first["figures"]] == ["cat", "cat"]


def test_a_strangers_task_is_described_from_its_signature(api):
    tasks = {task["name"]: task for task in api.get("studio").json()["tasks"]}
    assert tasks["mirroring"] == {"name": "mirroring", "calls": ["mirror"], "default": "mirror"}
    calls = {call["name"]: call for call in api.get("models/mirror").json()["calls"]}
    described = [
        (each["name"], each["kind"], each["choices"], each["most"])
        for each in calls["mirror"]["parameters"]
    ]
    assert described == [
        ("axis", "choice", ["x", "y"], None),
        ("copies", "integer", [], 3),
        ("steps", "integer", [], None),
    ]
    figures = ask(api, "models/mirror/mirror", strokes=TICK, axis="y", copies=2)["figures"]
    assert [each["strokes"] for each in figures] == 2 * [[[[0, -50], [30, -90], [100, 0]]]]


@pytest.mark.parametrize(
    ("body", "complaint"),
    [
        ({}, "either `strokes` or `file`"),
        ({"strokes": []}, "empty"),
        ({"strokes": "cat.svg"}, "strokes: "),
        ({"strokes": [[[0, 1e9]]]}, "strokes.0.0.1: "),
        ({"strokes": [[[0, 0]] * 11_000] * 2}, "22,000 points"),
        (as_file(b"\0\0\0", "notes.xyz"), "notes.xyz: the format is not known"),
        ({"strokes": TICK, "copies": 4}, "expected 1 to 3"),
        ({"strokes": TICK, "copies": "2"}, "copies: "),
        ({"strokes": TICK, "axis": "z"}, "axis"),
        ({"strokes": TICK, "log": "a-file.txt"}, "argument"),
    ],
)
def test_a_mistake_is_one_line(api, body, complaint):
    reply = api.post("models/mirror/mirror", json=body)
    assert reply.status_code == 400
    assert complaint in reply.json()["error"] and "\n" not in reply.json()["error"]


def test_a_search_finds_the_drawing_and_its_thumbnail(api, address, drawn):
    best, _ = ask(api, "indexes/doodles/search", strokes=drawn("house"), top_k=2)["matches"]
    assert best["name"] == f"{MARKUP}.svg"
    thumbnail = api.get(address + best["thumbnail"]).content
    assert max(Image.open(io.BytesIO(thumbnail)).size) == 256
    assert ask(api, "models/duet-tiny/predict", **as_file(thumbnail))["labels"][0] == "house"


def test_the_first_to_be_recognised_wins(api, drawn):
    [sun] = sketchzoo.StrokeSeq.from_lists([drawn("sun")]).normalize(255).to_lists()
    players = {"first": {"strokes": TICK}, "second": {"strokes": sun}}
    game = {"label": "sun", "judge": "duet-tiny", **players}
    verdict = ask(api, "game", **game)
    never, ink = verdict["recognised"]
    assert (verdict["winner"], never) == (1, None)
    assert ask(api, "game", **game, ink=ink - 1) == {"winner": None, "recognised": [None, None]}


def test_the_manual_has_every_route(api, examples):
    manual = (examples.parent / "docs/studio.md").read_text("utf-8")
    paths = api.get("openapi.json").json()["paths"]
    routes = {f"{method.upper()} {path}" for path in paths for method in paths[path]}
    assert {*re.findall(r"^\| `([A-Z]+ /api/.*?)`", manual, re.MULTILINE)} == routes


@pytest.mark.skipif(not shutil.which("curl"), reason="needs curl")
def test_the_manuals_curl_command_runs(address, examples):
    manual = (examples.parent / "docs/studio.md").read_text("utf-8")
    [command] = re.findall(r"^```sh\n(curl .*?)^```", manual, re.DOTALL | re.MULTILINE)
    command = command.replace("http://127.0.0.1:8340", f"--noproxy '*' {address}")
    printed = subprocess.run(command, shell=True, check=True, capture_output=True).stdout
    assert json.loads(printed)["labels"][0] == "triangle"


def test_a_port_that_is_taken_is_a_users_mistake(address, cli):
    outcome = cli("studio", "--port", address.rpartition(":")[2])
    assert outcome.code == 2 and "choose another with --port" in outcome.err
