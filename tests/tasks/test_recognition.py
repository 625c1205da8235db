import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

import sketchzoo
from sketchzoo import InputError, SketchzooError, StrokeSeq
from sketchzoo.testing import shapes


@pytest.fixture(scope="module")
def model():
    torch.manual_seed(0)
    model = sketchzoo.create("mgt-tiny", ["cat", "hot dog", "sun", "t-shirt"], {"width": 8})
    model.precision = "float32"
    return model


def test_chosen_labels_share_the_whole_score_in_the_same_proportions(model, examples):
    every = model.predict(examples / "cat.svg")
    chosen = model.predict(examples / "cat.svg", labels=["sun", "Hot_Dog", "sun"])
    scores = dict(zip(every.labels[0], every.scores[0], strict=True))
    assert sorted(chosen.labels[0]) == ["hot dog", "sun"]
    expected = np.array([scores[label] for label in chosen.labels[0]])
    np.testing.assert_allclose(chosen.scores[0], expected / expected.sum(), rtol=1e-5)


@pytest.mark.parametrize(
    ("labels", "message"),
    [(["cat", "sunn"], "did you mean 'sun'"), ([], "expected a list"), ("cat", "expected a list")],
)
def test_bad_labels_are_refused(model, examples, labels, message):
    for predict in (model.predict, model.predict_online):
        with pytest.raises(SketchzooError, match=message):
            predict(examples / "cat.svg", labels=labels)


def test_online_answers_are_those_to_the_strokes_so_far(model, examples):
    files = [examples / "house.svg", examples / "fish.svg"]
    drawings = sketchzoo.read(files).to_lists()
    counts = [count + 1 for strokes in drawings for count in range(len(strokes))]
    prefixes = [strokes[: count + 1] for strokes in drawings for count in range(len(strokes))]
    online, expected = model.predict_online(files), model.predict(StrokeSeq.from_lists(prefixes))
    assert (online.strokes, online.labels) == (counts, expected.labels)
    np.testing.assert_allclose(online.scores, expected.scores, atol=1e-5)
    assert (online.sources[0], online.sources[-1]) == tuple(map(str, files))
    assert "stroke 2" in repr(online)


def test_online_takes_pictures_and_refuses_endless_work(model, examples):
    picture = sketchzoo.read(examples / "sun.svg").render(128)
    assert model.predict_online(picture).labels[-1] == model.predict(picture).labels[0]
    dots = StrokeSeq.from_lengths(np.zeros((20_000, 2)), [1] * 20_000, [20_000])
    with pytest.raises(InputError, match=r"record 1.*simplify"):
        model.predict_online(dots)


def test_the_command_answers_online_among_chosen_labels(model, examples, cli, tmp_path):
    model.save_pretrained(tmp_path)
    options = "--model", tmp_path, "--online", "--label", "sun", "--label", "cat", "--json"
    outcome = cli("predict", "missing.svg", examples / "house.svg", *options)
    assert outcome.code == 2 and "missing.svg" in outcome.err
    assert [row["strokes"] for row in outcome.rows][:3] == [1, 2, 3]
    assert all(sorted(row["labels"]) == ["cat", "sun"] for row in outcome.rows)


def test_calibration_error_weighs_each_bin_by_its_size(model):
    rank, confidence = np.array([1, 2, 1, 1, 1]), np.array([0.9, 0.9, 0.9, 0.9, 0.5])
    error = model.score({"rank": rank, "confidence": confidence})["calibration error"]
    assert error == pytest.approx(0.8 * 0.15 + 0.2 * 0.5)


@given(st.floats(0, 1))
def test_an_unfinished_sketch_has_that_share_of_the_ink(share):
    sketches = shapes(2).sketches
    ink = np.bincount(sketches.sketch_of_stroke, sketches.stroke_lengths())
    part = sketches.unfinished(share)
    drawn = np.bincount(part.sketch_of_stroke, part.stroke_lengths())
    np.testing.assert_allclose(drawn, share * ink, atol=1e-4 * ink.max())
    assert sketches.unfinished(1) == sketches


def test_a_teacher_is_followed_and_not_stored(tmp_path):
    data = shapes(8)
    options = {"epochs": 25, "batch_size": 16, "progress": False, "settings": {"width": 8}}
    # This teacher calls every class by the next one's name.
    shifted = type(data)(**vars(data) | {"targets": (data.targets + 1) % len(data.classes)})
    sketchzoo.train("mgt-tiny", shifted, tmp_path / "teacher", **options)
    taught = {"teacher": str(tmp_path / "teacher"), "trust": 1}
    student = sketchzoo.train("mgt-tiny", data, **options, options=taught)
    assert sketchzoo.evaluate(student, shifted)[0].value > 0.8
    assert not any("teacher" in name for name in student.state_dict())
