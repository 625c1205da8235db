import numpy as np
import pytest
import torch

import sketchzoo
from sketchzoo import InputError, StrokeSeq
from sketchzoo.registry import registry
from sketchzoo.testing import shapes
from sketchzoo.testing.geometry import extreme_drawings
from sketchzoo.testing.waking import wake
from sketchzoo_sketchbert.gaps import POINTS, bridged, broken

DATA = shapes(4)
TINY = registry().architectures["sketch-bert"].tiny
THREE = [[(0, 0), (40, 0)], [(60, 10), (70, 50)], [(70, 90), (0, 90)]]


@pytest.fixture(scope="module")
def model():
    torch.manual_seed(0)
    model = sketchzoo.create("sketch-bert", DATA.classes, TINY).eval()
    model.precision = "float32"
    wake(model, DATA.sketches)
    return model


def test_the_missing_ink_is_what_was_cut_out():
    whole = StrokeSeq.concat([DATA.sketches, extreme_drawings()[:3]])
    cut, after, missing = broken(whole, np.random.default_rng(0), chance=0.6)
    assert cut.count("stroke") == whole.count("stroke") + len(after)
    assert cut.stroke_lengths().sum() < 0.8 * whole.stroke_lengths().sum()
    restored = bridged(cut, after, missing).render(64).pixels
    assert abs(restored - whole.render(64).pixels).mean() < 0.002


def test_new_strokes_take_the_pen_before_them(model):
    colors, time = [(255, 0, 0), (0, 0, 255), (0, 0, 0)], np.arange(6)
    given = StrokeSeq.from_lists([THREE], color=colors, width=[1, 2, 3], time=time, key=["a"])
    filled = model.fill(given, after=[1])
    assert filled.width.tolist() == [1, 2, 2, 3] and filled.color[2].tolist() == [0, 0, 255]
    assert (np.diff(filled.time) >= 0).all()
    assert filled.keep_points(filled.stroke_of_point != 2) == given


def test_a_filling_moves_with_the_drawing_and_ignores_the_batch(model):
    given = StrokeSeq.from_lists([THREE])
    moved = given.replace(points=given.points * 4 + 1024)
    here, there = model.fill(given, 0), model.fill([DATA.sketches, moved], 0)[-1]
    assert len(here.points) == 6 + 2 * POINTS
    np.testing.assert_allclose(here.points * 4 + 1024, there.points, atol=0.01)


def test_extreme_drawings_are_filled(model):
    given = extreme_drawings()
    assert model.fill(given, threshold=1) == given
    assert model.fill(given[:4], threshold=0) == given[:4]
    assert model.fill(given[4], after=range(299)).count("stroke") == 599


@pytest.mark.parametrize(
    ("count", "arguments", "message"),
    [
        (1, {"threshold": 2}, "threshold=2"),
        (1, {"after": [2]}, "from 0 to 1"),
        (1, {"after": "all"}, "'all' in after="),
        (2, {"after": 0}, "expected one sketch"),
        (0, {}, "no sketches"),
    ],
)
def test_bad_arguments_are_refused(model, count, arguments, message):
    with pytest.raises(InputError, match=message):
        model.fill(StrokeSeq.from_lists([THREE] * count), **arguments)


def test_run_fills_a_file(model, cli, tmp_path):
    given, out = tmp_path / "broken.svg", tmp_path / "whole.svg"
    StrokeSeq.from_lists([THREE]).save(given)
    folder = model.save_pretrained(tmp_path / "model")
    assert cli("run", folder, given, "--set", "after=0", "--out", out).code == 0
    assert sketchzoo.read(out).count("stroke") == 4


@pytest.mark.slow
def test_it_still_fills_gaps_once_it_knows_the_classes():
    schedule = {"epochs": 30, "batch_size": 32, "precision": "float32", "progress": False}
    model = sketchzoo.train("sketch-bert", shapes(128), settings=TINY, **schedule)
    unseen = shapes(16, seed=1)
    error, straight, found, right, _ = (
        each.value for each in sketchzoo.evaluate(model, unseen, task="gap-filling", progress=False)
    )
    assert error < 0.8 * straight and found > 0.8 and right > 0.8
    assert sketchzoo.evaluate(model, unseen, progress=False)[0].value > 0.9
