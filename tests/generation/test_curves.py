"""Vectorization, and the curve fitters."""

import numpy as np
import pytest
import torch

import sketchzoo
from sketchzoo import InputError, StrokeSeq
from sketchzoo.hub.loading import new_config
from sketchzoo.tasks import fidelity, nearest_segments
from sketchzoo.testing import geometry, shapes
from sketchzoo_curves import cubics
from sketchzoo_curves.networks import BezierEncoder, Cloud2Curve, evenly

ARCH = np.array([[0, 20 + 90j, 110 + 60j, 100]])
TURN = np.linspace(0, 2 * np.pi, 200)
CIRCLE = np.column_stack([300 + 100 * np.cos(TURN), 100 * np.sin(TURN) - 50])
SQUARE = [(0, 0), (50, 0), (50, 50), (0, 50), (0, 0)]


def untrained(kind, name, **settings):
    torch.manual_seed(0)
    return kind(new_config(name, ()).replace(settings=settings))


@pytest.fixture(scope="module")
def model():
    return untrained(Cloud2Curve, "cloud2curve", width=32, depth=1)


def farthest(these, those):
    return nearest_segments(these.resample(0.5), those)[0].max()


def test_the_metrics_count_stray_and_missed_ink():
    truth = StrokeSeq.from_lists([[[(0, 0), (100, 0)]]] * 2)
    found = StrokeSeq.from_lists([[[(0, 3), (100, 3)]], [[(0, 0), (50, 0)]]])
    chamfer, score = fidelity(found, truth).values()
    assert chamfer == pytest.approx([3, 6.3], abs=0.05)
    assert score == pytest.approx([0, 0.69], abs=0.01)


def test_refining_recovers_a_cubic():
    ink = cubics.unpaired(evenly(torch.tensor(cubics.pairs(ARCH)).float(), cubics.SAMPLES).numpy())
    assert abs(np.diff(ink)).std() < 0.02
    start = cubics.least_squares(ink)
    assert abs(start - ARCH).max() > 5
    assert abs(cubics.refined(start, ink, 6) - ARCH).max() < 0.5


@pytest.mark.parametrize("fitter", ["network", "least-squares"])
@pytest.mark.parametrize("refinements", [0, 2])
def test_curves_stay_within_the_tolerance(model, fitter, refinements):
    given = shapes(2).sketches.normalize(200)
    lines = model.vectorize(given, 0.01, refinements, fitter).strokes
    assert (lines.sketch_offsets == given.sketch_offsets).all()
    assert max(farthest(lines, given), farthest(given, lines)) < 2.2


def test_corners_stay_sharp_and_a_circle_is_smooth(model):
    curves = model.vectorize(StrokeSeq.from_lists([[SQUARE], [CIRCLE]]), fitter="least-squares")
    assert curves[0].paths() == ["M0 0L50 0L50 50L0 50L0 0"]
    control = cubics.unpaired(curves[1].control.points)
    assert len(control) <= 13
    steps = np.diff(control)
    assert abs(np.angle(steps[::3] / np.roll(steps[2::3], 1))).max() < 0.01


def test_a_picture_is_answered_in_its_pixels(model):
    truth = StrokeSeq.from_lists([[CIRCLE / 3 + (20, 90)]])
    lines = model.vectorize(truth.render(200, 3, fit=False)).strokes
    assert farthest(lines, truth) < 1.5 and farthest(truth, lines) < 1.5
    assert lines.width == pytest.approx(3, abs=0.7)


def test_a_cloud_needs_no_order(model):
    shuffled = np.random.default_rng(0).permutation(CIRCLE)
    curves = model.vectorize(shuffled, cloud=True)
    assert curves == model.vectorize(CIRCLE, cloud=True)
    assert curves.control.count("stroke") == 1
    assert farthest(curves.strokes, StrokeSeq.from_lists([[CIRCLE]])) < 3
    for tiny in geometry.extreme_drawings()[:3]:
        assert len(model.vectorize(tiny, cloud=True)) == 1


def test_only_the_stroke_encoder_reads_the_order(model):
    ink = torch.rand(3, cubics.SAMPLES, 2)
    swapped = torch.cat([ink[:, :1], ink[:, 1:-1].flip(1), ink[:, -1:]], dim=1)
    assert torch.allclose(model(ink), model(swapped), atol=1e-5)
    encoder = untrained(BezierEncoder, "bezier-sketch", hidden=8)
    control, t = encoder.encode(ink)
    assert not torch.allclose(control, encoder(swapped), atol=1e-3)
    assert (t.diff() > 0).all() and torch.allclose(t[:, [0, -1]], torch.tensor([0.0, 1]))


def test_an_svg_has_curves_and_reads_back(model, tmp_path):
    given = StrokeSeq.from_lists([[CIRCLE, SQUARE, [(9, 9)]]], color=[(200, 0, 0)] * 3)
    curves = model.vectorize(given)
    for name in ("one.svg", "one.ndjson"):
        curves.save(tmp_path / name)
        back = sketchzoo.read(tmp_path / name)
        assert back.count("stroke") == 3 and farthest(back, curves.strokes) < 1.5
    assert 'stroke="#c80000"' in (text := (tmp_path / "one.svg").read_text()) and "C" in text
    curves[[0, 0, 0]].save(tmp_path / "sheet.svg", columns=3)
    assert sketchzoo.read(tmp_path / "sheet.svg").canvas.tolist() == [[768, 256]]
    with pytest.raises(InputError, match="no option 'size'"):
        curves.save(tmp_path / "one.svg", size=64)


@pytest.mark.parametrize(
    ("source", "options", "problem"),
    [
        (SQUARE, {"tolerance": 2}, "from 0.001 to 1"),
        (SQUARE, {"tolerance": float("nan")}, "from 0.001 to 1"),
        (SQUARE, {"refinements": "many"}, "0 to 32 steps"),
        (SQUARE, {"fitter": "squares"}, "least-squares"),
        (SQUARE, {"cloud": "no"}, "true or false"),
        (np.zeros((50_001, 2)), {"cloud": True}, "at most 50,000"),
        (SQUARE * 300, {}, "at most 1,000"),
    ],
)
def test_bad_input_is_refused(model, source, options, problem):
    with pytest.raises(sketchzoo.SketchzooError, match=problem):
        model.vectorize(source, **options)
