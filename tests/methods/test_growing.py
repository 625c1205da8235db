"""Pictures of part of a sketch, and pictures with a value at each point."""

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

import sketchzoo
from sketchzoo import StrokeSeq
from sketchzoo.sketch.rendering import render_groups, render_places
from sketchzoo_cumulative.dual_gru import SAMPLES, SECTORS, shape_contexts
from sketchzoo_r2cnn.model import rasterize

BARS = StrokeSeq.from_lists([[[(x, 0), (x, 40)] for x in range(0, 41, 10)], [[(0, 0), (9, 9)]]])
point = st.tuples(st.integers(0, 255), st.integers(0, 255))
drawings = st.lists(
    st.lists(st.lists(point, min_size=1, max_size=4), min_size=1, max_size=6),
    min_size=1,
    max_size=3,
).map(StrokeSeq.from_lists)


def bars(picture):
    return int((np.diff(picture[len(picture) // 2] > 0, prepend=False).sum() + 1) // 2)


@given(drawings)
def test_groups_and_places_hold_the_ink_of_the_whole(sketches):
    whole = sketches.render(32, 1.5).pixels[:, 0]
    np.testing.assert_array_equal(render_groups(sketches, (0.3, 0.5, 1), 32, 1.5).max(1), whole)
    ink, places = render_places(sketches, 32, 1.5)
    np.testing.assert_array_equal(ink, whole)
    assert (places.max(axis=(1, 2)) <= np.diff(sketches.point_offsets) - 1).all()


@pytest.mark.parametrize(("name", "counts"), [("cnn-gru", [1, 2, 3, 4, 5]), ("dvsf", [3, 4, 5])])
def test_each_picture_has_its_share_of_the_strokes(tiny, name, counts):
    model = tiny(name)
    five, one = model.tensors(model.view(BARS))["pictures"]
    assert [*map(bars, five)] == counts
    assert (one == one[-1]).all()


def test_shares_must_rise_to_one(tiny):
    with pytest.raises(sketchzoo.ModelError, match="rise to 1"):
        tiny("cnn-gru", shares=[0.5, 0.2])


def test_late_steps_count_exponentially_more(tiny):
    weights = tiny("cnn-gru").step_weights()
    torch.testing.assert_close(weights[1:] / weights[:-1], torch.full((4,), np.e**2))


def test_the_six_channels_are_thirds_and_their_unions(tiny):
    model = tiny("sketch-a-net-six-small")
    assert [*map(bars, model.tensors(model.view(BARS))["picture"][0])] == [2, 2, 1, 4, 3, 5]


def test_a_shape_context_points_at_the_rest_of_the_line():
    line = torch.linspace(0, 1, SAMPLES)[:, None] * torch.tensor([0.0, 1.0])
    by_sector = shape_contexts(line)[0].view(-1, SECTORS).sum(0)
    assert by_sector.nonzero().flatten().tolist() == [SECTORS // 4]


def test_the_rasteriser_blends_along_a_line_and_not_across_a_lift():
    two = StrokeSeq.from_lists([[[(0, 0), (10, 0)], [(0, 10), (10, 10)]]])
    ink, places = map(torch.tensor, render_places(two, 64, 3))
    values = torch.tensor([[[0.0], [1.0], [5.0], [5.0]]], requires_grad=True)
    [[picture]] = rasterize(values, ink, places)
    torch.testing.assert_close(picture[3, 4:60], torch.arange(1, 57) / 57)
    assert (picture[60, 4:60] == 5).all() and not picture[8:56].any()
    picture[3, 22].backward()
    torch.testing.assert_close(values.grad.flatten(), torch.tensor([2 / 3, 1 / 3, 0, 0]))


def test_the_loss_reaches_the_lstm_through_the_picture(tiny, data):
    model = tiny("sketch-r2cnn-small")
    model(**model.inputs(model.view(data.sketches))).square().sum().backward()
    assert model.lstm.weight_ih_l0.grad.any()
