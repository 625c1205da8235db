"""Locating objects and classifying photos, with tiny models that need no download."""

import json

import numpy as np
import pytest
from PIL import Image

import sketchzoo
from sketchzoo.registry import registry
from sketchzoo.tasks.localization import distinct, overlaps
from sketchzoo.testing import pictured
from sketchzoo.testing.localization import boxed


def trained(name, data, folder, **changes):
    tiny = registry().architectures[name].tiny
    options = {"init": "none", "settings": tiny, "progress": False}
    return sketchzoo.train(name, data, folder / "model", **options, **changes)


def test_the_command_boxes_the_sketched_shape(cli, tmp_path):
    data = boxed()
    trained("sketch-locate", data, tmp_path, epochs=15, learning_rate=0.01)
    data[1].sketches.save(tmp_path / "cross.svg")
    (tmp_path / "scene.png").write_bytes(data.extras["photo"][1])
    given = (
        "run",
        tmp_path / "model",
        tmp_path / "cross.svg",
        "--with",
        f"photo={tmp_path}/scene.png",
    )
    for name in ("boxes.json", "boxes.png"):
        assert cli(*given, "--out", tmp_path / name).code == 0
    [row] = json.loads((tmp_path / "boxes.json").read_text())
    assert overlaps(np.array(row["boxes"]), 128 * data.extras["boxes"][1])[0, 0] > 0.6
    assert min(Image.open(tmp_path / "boxes.png").size) >= 640


def test_average_precision_counts_each_object_once():
    model, data = sketchzoo.load("sketch-locate"), boxed()[:1]
    true, stray = [0, 0, 0.5, 0.5], [0.5, 0.5, 1, 1]
    for offered, expected in (([true], 1), ([stray, true], 1 / 2), ([stray], 0), ([true, true], 1)):
        boxes = np.column_stack([offered, np.linspace(0.9, 0.5, len(offered))])
        model.candidates = lambda *_, boxes=boxes: [boxes]
        assert sketchzoo.evaluate(model, data, progress=False)[0].value == expected
    assert len(distinct(np.array([[*true, 0.5], [0, 0, 0.5, 0.45, 0.9], [*stray, 0.1]]))) == 2


def test_folders_of_sketches_sort_a_folder_of_photos(cli, tmp_path):
    data = pictured()
    model = trained("sketch-a-classifier", data, tmp_path, epochs=1)
    for number, (sketch, photo) in enumerate(
        zip(data[:8].sketches, data.extras["photo"], strict=False)
    ):
        [name] = sketch.label
        sketch.replace(label=None).save(tmp_path / f"sketches/{name}/{number}.svg")
        (tmp_path / f"{name}-{number}.png").write_bytes(photo)
    given = "run", tmp_path / "model", tmp_path / "sketches", "--with", f"photos={tmp_path}"
    assert cli(*given, "--out", tmp_path / "sorted.ndjson").code == 0
    rows = [*map(json.loads, (tmp_path / "sorted.ndjson").read_text().splitlines())]
    assert len(rows) == 8 and {*rows[0]["labels"]} == {*data.classes}
    assert np.mean([row["labels"][0] in row["source"] for row in rows]) >= 0.75
    assert model.classifier(tmp_path / "sketches/cross/1.svg").labels == ["cross"]
    assert model.classifier({"x": data[0].sketches, "y": data[1].sketches}).labels == ["x", "y"]
    assert "also being read" in cli(*given, "--out", tmp_path / "cross-1.png").err


@pytest.mark.slow
def test_the_held_out_photos_are_not_trained_on(shared):
    train, test = (
        sketchzoo.datasets.load("scenes", shared / "scenes", x) for x in ("objects", "objects-test")
    )
    assert (
        not {*train.extras["photo"]} & {*test.extras["photo"]}
        and len({*test.extras["photo"]}) == 42
    )
