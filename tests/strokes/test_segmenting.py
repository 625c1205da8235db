"""Segmentation and parsing, from the caller's points to the files and pictures of the result."""

import json

import numpy as np
import pytest
from PIL import Image

import sketchzoo
from sketchzoo import InputError, StrokeSeq
from sketchzoo.datasets import Dataset, Origin
from sketchzoo.errors import UnknownNameError
from sketchzoo.testing import figures

UNSEEN = figures(4, seed=1)


@pytest.fixture(scope="module")
def model(tiny):
    return tiny("duet-parts")


@pytest.fixture(scope="module")
def folder(model, tmp_path_factory):
    return model.save_pretrained(tmp_path_factory.mktemp("parts"))


def test_parts_are_named_on_the_callers_points_at_any_density(model):
    for sketches in (UNSEEN.sketches, UNSEEN.sketches.resample(0.2), UNSEEN.sketches.simplify(5)):
        found = model.segment(sketches)
        assert found.strokes.to_lists() == sketches.to_lists()
        assert found.categories == [*sketches.label]
        names = [name for sketch in found.parts for stroke in sketch for name in stroke]
        assert np.mean(names == np.array(["shape", "ground"])[sketches.part]) > 0.95


@pytest.mark.parametrize("strokes", [1, 5_000, 10_000])
def test_ten_thousand_points_are_answered(model, strokes):
    points = np.random.default_rng(0).normal(size=(10_000, 2)).cumsum(0).reshape(strokes, -1, 2)
    [parts] = model.segment(StrokeSeq.from_lists([points]), "circle").parts
    assert [*map(len, parts)] == [10_000 // strokes] * strokes


def test_a_category_is_one_name_or_one_for_each_sketch(model):
    three = UNSEEN.sketches[:3]
    assert model.segment(three, "LADDER").categories == ["ladder"] * 3
    assert model.segment(three, ["cross", "cross", "circle"]).categories[1:] == ["cross", "circle"]
    for wrong in ([], ["cross"] * 2, ["cross"] * 4, 3):
        with pytest.raises(InputError, match="for each sketch"):
            model.segment(three, wrong)
    with pytest.raises(UnknownNameError, match="did you mean 'ladder'"):
        model.segment(three, "ladders")


def test_a_model_that_cannot_find_the_category_asks_for_it(model):
    with pytest.raises(InputError, match="give a category, one of: circle, cross, ladder"):
        model.segment(UNSEEN.sketches.replace(label=None))


def test_p_weighs_by_ink_and_c_needs_over_three_quarters_of_a_stroke(model, monkeypatch):
    strokes = [[(0, 0), (200, 0), (255, 0)], [(0, 9), (70, 9), (100, 9)], [(5, 5), (9, 9)]]
    truth = StrokeSeq.from_lists([strokes], part=[0, 0, 1, 0, 0, 1, -1, -1])
    monkeypatch.setattr(model, "_best", lambda strokes, category: np.zeros(8, int))
    data = Dataset(Origin("two"), "test", truth, ("circle",), np.zeros(1, int))
    p, c = sketchzoo.evaluate(model, data, progress=False)
    assert (p.value, c.value) == pytest.approx((272 / 357, 0.5), abs=1e-5)


def test_the_command_gives_a_row_a_sketch_and_goes_on_past_a_bad_file(cli, folder, tmp_path):
    UNSEEN.sketches[:2].save(good := tmp_path / "good.ndjson")
    (bad := tmp_path / "bad.svg").write_text("<svg")
    out = tmp_path / "parts.svg"
    result = cli("segment", bad, good, "--model", folder, "--json", "--out", out)
    assert result.code == 2 and "bad.svg" in result.err
    assert [(row["source"], row["index"]) for row in result.rows] == [
        (str(good), 0),
        (str(good), 1),
    ]
    assert [*map(len, result.rows[1]["parts"])] == [*np.diff(UNSEEN.sketches[1].stroke_offsets)]
    assert out.read_text().count(">ground</text>") == 2
    assert "also being read" in cli("segment", good, "--model", folder, "--out", good).err


@pytest.mark.parametrize("suffix", ["png", "pdf", "gif", "ndjson"])
def test_a_result_is_saved_in_any_format(model, tmp_path, suffix):
    found = model.segment(UNSEEN.sketches[:2])
    found.save(path := tmp_path / f"parts.{suffix}")
    if suffix == "ndjson":
        assert (sketchzoo.read(path).part == found.strokes.part).all()
    elif suffix == "pdf":
        assert path.read_bytes().startswith(b"%PDF")
    else:
        assert Image.open(path).height > 256


def write_labelled(path, sketches, word=None):
    with path.open("w") as file:
        for sketch in sketches:
            rows = np.vstack([sketch.points.T, sketch.part])
            drawing = [each.tolist() for each in np.split(rows, sketch.stroke_offsets[1:-1], 1)]
            print(json.dumps({"drawing": drawing} | ({"word": word} if word else {})), file=file)


@pytest.mark.parametrize(
    ("data", "file", "names", "category"),
    [
        ("mine", "tree.ndjson", "tree.txt", "tree"),
        ("mine", "tree_train.ndjson", "tree.txt", "tree"),
        ("mine/all.ndjson", "all.ndjson", "parts.txt", "sketch"),
        ("mine", "tree.ndjson", None, "tree"),
    ],
)
def test_a_user_trains_on_their_own_labels(cli, tmp_path, data, file, names, category):
    (tmp_path / "mine").mkdir()
    write_labelled(tmp_path / "mine" / file, figures(4).sketches)
    if names:
        (tmp_path / "mine" / names).write_text("\ufeffcrown\r\nsoil\r\n", "utf-8")
    tiny, out = 'settings={"hidden": 8, "code": 8}', tmp_path / "out"
    arguments = "--data", tmp_path / data, "--out", out, "--epochs", 1, "--set", tiny
    assert cli("train", "sketchsegnet-plus", *arguments).code == 0
    own = sketchzoo.load(out)
    assert own.parts == {category: ("crown", "soil") if names else ("0", "1")}
    assert own.config.history[0].credit == ""
    assert own.segment([[(0.0, 0.0), (5.0, 9.5)]]).categories == [category]


def test_training_refuses_missing_labels_and_too_few_names(tmp_path):
    figures(2).sketches.replace(part=None).save(tmp_path / "plain.ndjson")
    with pytest.raises(InputError, match="no part labels"):
        sketchzoo.train("sketchgcn", tmp_path / "plain.ndjson", progress=False)
    figures(2).sketches.save(tmp_path / "marked.ndjson")
    (tmp_path / "parts.txt").write_text("everything")
    with pytest.raises(InputError, match="a part numbered 1; expected numbers from 0 to 0"):
        sketchzoo.train("sketchgcn", tmp_path / "marked.ndjson", progress=False)


def test_a_picture_is_parsed_and_its_regions_are_filled(tiny, cli, tmp_path):
    parser = tiny("sfsegnet")
    UNSEEN.sketches[0].render(200, 3).save(picture := tmp_path / "circle.png")
    found = parser.parse(picture, "circle")
    [ink], [regions] = found.ink, found.regions
    assert found.sources == [str(picture)]
    assert ink[70, 100] == -1 and regions[70, 100] == 0 and regions[0, 0] == -1
    assert np.bincount(ink[170:][ink[170:] >= 0]).argmax() == 1

    saved, out = parser.save_pretrained(tmp_path / "model"), tmp_path / "out.png"
    assert cli("run", saved, picture, "--set", "category=circle", "--out", out).code == 0
    assert np.ptp(np.asarray(Image.open(out))[180, 256]) > 20
    assert (
        "its arguments are: category"
        in cli("run", saved, picture, "--set", "a=1", "--out", out).err
    )
    assert (
        "did you mean 'segment'" in cli("run", saved, picture, "--call", "segmnt", "--out", out).err
    )
