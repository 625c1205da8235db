"""Examples, and serving beside a fine-tune. test_views.py teaches a model to the end."""

import asyncio
import shutil
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

import sketchzoo
from sketchzoo.registry.embedded import HUB_CARDS
from sketchzoo_studio.examples import Examples
from sketchzoo_studio.shelf import Shelf
from sketchzoo_studio.teaching import Teacher

NAMES = ["bicycle", "cat", "fish", "sun"]


@pytest.fixture
def added(api, drawn):
    kept = [api.post("examples", json={"strokes": drawn(x), "label": x}).json() for x in NAMES]
    yield kept
    for example in api.get("examples").json()["examples"]:
        api.delete(f"examples/{example['id']}")


def test_examples_are_on_disk_at_once(api, added, folder):
    file = folder / "home/examples.ndjson"
    assert Examples(file).describe() == added == api.get("examples").json()["examples"]
    api.delete(f"examples/{added[1]['id']}")
    assert [*sketchzoo.read(file).label] == ["bicycle", "fish", "sun"]


def test_examples_that_come_at_once_are_all_kept(api, added):
    example = {"strokes": added[0]["strokes"], "label": "../twö"}
    with ThreadPoolExecutor(8) as pool:
        replies = [*pool.map(lambda _: api.post("examples", json=example).json(), range(8))]
    kept = api.get("examples").json()["examples"]
    assert len(kept) == 12 and all(each in kept for each in replies)


@pytest.mark.parametrize("label", ["", "  ", "a\nb", "x" * 61])
def test_a_label_is_one_short_line(api, drawn, label):
    assert api.post("examples", json={"strokes": drawn("sun"), "label": label}).status_code == 400


def test_what_cannot_be_taught_or_saved_is_refused(api):
    assert "two or more" in api.post("teaching", json={"model": "duet-tiny"}).json()["error"]
    assert "no recognition" in api.post("teaching", json={"model": "grouper"}).json()["error"]
    assert api.post("teaching/save", json={"name": "mine"}).status_code == 409
    assert api.post("teaching/save", json={"name": "../mine"}).status_code == 400


def test_sixteen_clients_get_their_own_answers_until_a_fine_tune_is_stopped(api, added, drawn):
    lesson = {"model": "duet-tiny", "epochs": 1000}
    assert api.post("teaching", json=lesson).json()["state"] == "running"
    assert api.post("teaching", json=lesson).status_code == 409
    strokes = {name: drawn(name) for name in NAMES}

    def guess(name):
        reply = api.post("models/duet-tiny/predict", json={"strokes": strokes[name]})
        return reply.json()["labels"][0]

    with ThreadPoolExecutor(16) as pool:
        assert [*pool.map(guess, NAMES * 12)] == NAMES * 12
    assert api.get("teaching").json()["state"] == "running"
    assert api.delete("teaching").json()["state"] == "idle"


def test_a_failed_lesson_leaves_the_last_model_to_be_saved(tmp_path, examples, monkeypatch):
    async def once(self, *arguments):
        if self._draft:
            raise sketchzoo.ModelError("out of memory")
        shutil.copytree(HUB_CARDS / "duet-tiny", arguments[arguments.index("--out") + 1])

    async def lessons():
        for _ in range(2):
            teacher.start("duet-tiny", both, None)
            await teacher._run

    monkeypatch.setattr(Teacher, "_finetune", once)
    teacher = Teacher(Shelf(), tmp_path)
    both = sketchzoo.read(examples / "cat.svg")[[0, 0]].replace(label=["a", "b"])
    asyncio.run(lessons())
    teacher.save("mine")
    assert teacher.status.error == "out of memory" and (tmp_path / "mine/config.json").exists()


@pytest.mark.slow
def test_a_failed_fine_tune_says_why(api, added, folder):
    shutil.rmtree(folder / "mirror")
    status = api.post("teaching", json={"model": "mirror"}).json()
    while status["state"] == "running":
        time.sleep(0.2)
        status = api.get("teaching").json()
    assert status["state"] == "failed" and str(folder / "mirror") in status["error"]
