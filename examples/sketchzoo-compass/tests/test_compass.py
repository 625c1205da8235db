import numpy as np
import pytest
import sketchzoo
from sketchzoo.testing import parametrize_with_checks, shapes


@parametrize_with_checks(["compass"])
def test_conformance(check):
    check()


def test_the_order_and_direction_of_strokes_do_not_matter():
    model = sketchzoo.create("compass", ["a", "b", "c"])
    model.precision = "float32"
    sketches = shapes(2).sketches
    backwards = [[stroke[::-1] for stroke in sketch[::-1]] for sketch in sketches.to_lists()]
    np.testing.assert_allclose(model.answer(backwards), model.answer(sketches), atol=1e-4)


def test_a_plot_is_read_with_y_down(tmp_path):
    (tmp_path / "a.plt").write_text("IN;SP1;PU0,0;PD10,0;PR0,5,-3,0;PU;PA20,20;PD;PU;")
    expected = [[[0, 0], [10, 0], [10, -5], [7, -5]], [[20, -20]]]
    assert sketchzoo.read(tmp_path / "a.plt").to_lists() == [expected]


@pytest.mark.parametrize(
    ("text", "problem"), [("IN;CI50;", "CI"), ("IN;PD1,2,3;", "pairs"), ("IN;PU1,2;", "empty")]
)
def test_what_cannot_be_read_is_refused(tmp_path, text, problem):
    (tmp_path / "a.hpgl").write_text(text)
    with pytest.raises(sketchzoo.InputError, match=problem):
        sketchzoo.read(tmp_path / "a.hpgl")


def test_a_plot_round_trips_and_holds_one_drawing(tmp_path):
    sketches = shapes(1).sketches
    sketches[2].save(tmp_path / "a.hpgl")
    with pytest.raises(sketchzoo.InputError, match="several"):
        sketches.save(tmp_path / "a.hpgl")
    back = sketchzoo.read(tmp_path / "a.hpgl")
    np.testing.assert_allclose(back.normalize().points, sketches[2].normalize().points, atol=1e-3)


def test_shaking_is_small_and_seeded():
    sketches = shapes(2).sketches.normalize(1)
    shaken = sketches.augment("shaky-hand", seed=0, amount=0.05)
    assert 0.04 < np.abs(shaken.points - sketches.points).max() < 0.0501
    assert shaken == sketches.augment("shaky-hand", seed=0, amount=0.05)
