import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

from measuring import chamfer, kite, ring
from sketchzoo import InputError, Raster, StrokeSeq
from sketchzoo.sketch import RasterInput, StrokeInput
from sketchzoo.sketch.rendering import place
from sketchzoo.sketch.tracing import centre_lines


def retraced(*strokes, pen=4):
    return StrokeSeq.from_lists([strokes]).render(256, pen, fit=False).trace().to_lists()[0]


@pytest.mark.parametrize(
    ("size", "pen", "within"),
    [(28, 1.2, 0.4), (256, 1, 0.6), (256, 3, 0.6), (256, 14, 1.5), (2000, 2, 3)],
)
def test_lines_come_back_where_they_were_drawn(size, pen, within):
    assert chamfer(kite().render(size, pen).trace(), place(kite(), size, pen)) < within


def test_a_pixel_has_its_centre_half_way_across():
    mask = np.zeros((300, 500), bool)
    mask[40, 100:400] = True
    line = centre_lines(mask).points
    np.testing.assert_allclose(line, [(100.5, 40.5), (399.5, 40.5)], atol=0.01)


@pytest.mark.parametrize("pen", [2, 10])
def test_the_pen_goes_straight_through_a_crossing(pen):
    long, short = retraced([(240, 200), (20, 40)], [(60, 170), (200, 70)], pen=pen)
    np.testing.assert_allclose([long[0], long[-1]], [(20, 40), (240, 200)], atol=pen)
    assert abs(short[0][0] - short[-1][0]) > 120


def test_a_sharp_tip_is_one_stroke():
    (stroke,) = retraced([(80, 240), (128, 20), (170, 240)])
    assert min(y for _, y in stroke) < 26


def test_the_outline_comes_first_and_dots_stay_dots():
    outline, *eyes = retraced([(100, 100)], [(160, 100)], ring(128, 128, 100), pen=8)
    assert outline[0] == outline[-1]
    np.testing.assert_allclose(eyes, [[(100, 100)], [(160, 100)]], atol=1.5)


def test_a_filled_shape_gives_its_outline():
    y, x = np.mgrid[:256, :256] + 0.5
    traced = centre_lines(np.hypot(x - 128, y - 128) < 100)
    assert traced.count("stroke") == 1
    assert chamfer(traced, StrokeSeq.from_lists([[ring(128, 128, 100)]])) < 3


def test_a_pale_line_survives_beside_a_dark_one():
    pixels = np.zeros((1, 1, 256, 256))
    pixels[..., 50:53, 10:240], pixels[..., 90:93, 10:240] = 1, 0.25
    assert Raster(pixels).trace().count("stroke") == 2


def test_fields_and_the_pen_are_carried():
    traced = (kite() + kite()).replace(label=["a", "b"], key=["1", "2"]).render(256, 6).trace()
    assert traced.label.tolist() == ["a", "b"] and traced.key.tolist() == ["1", "2"]
    assert traced.canvas.tolist() == [[256, 256]] * 2
    np.testing.assert_allclose(traced.width, 6, atol=1)


@given(arrays(bool, array_shapes(min_dims=2, max_dims=2, max_side=24)).filter(np.any))
def test_any_mask_gives_strokes_within_it(mask):
    points = centre_lines(mask).points
    assert (points > -0.5).all() and (points < np.add(mask.shape[::-1], 0.5)).all()


@given(st.integers(0, 1000), st.floats(0.05, 0.95))
def test_noise_is_traced_without_harm(seed, share):
    assert len(centre_lines(np.random.default_rng(seed).random((6, 210)) < share)) == 1


@pytest.mark.parametrize("preprocessing", [StrokeInput(), RasterInput()])
@pytest.mark.parametrize("value", [0, 1, np.nan])
def test_a_model_is_never_given_a_blank(preprocessing, value):
    pictures = kite().render(32) + Raster(np.full((1, 1, 32, 32), value))
    with pytest.raises(InputError, match="record 2"):
        preprocessing(pictures)


@pytest.mark.parametrize(("size", "pen"), [(80, 1), (256, 9), (900, 3)])
def test_picture_models_see_the_same_whatever_the_place_and_pen(size, pen):
    picture = Raster(np.pad(kite().render(size, pen).pixels, [(0, 0), (0, 0), (9, 70), (300, 0)]))
    a, b = RasterInput(64, 2)(picture), RasterInput(64, 2)(kite())
    assert a.pixels.sum() == pytest.approx(b.pixels.sum(), rel=0.05)
    assert chamfer(a.trace(), b.trace()) < 0.75
