"""What Duet's network is given, in Python and inside its exported graphs."""

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

import sketchzoo
from sketchzoo import StrokeSeq
from sketchzoo.nn import Segments, redraw
from sketchzoo.sketch.resampling import pen_trace
from sketchzoo_duet.portable import FromPen, padded_trace

BLACK, CLEAR, WHITE, YELLOW = (0, 0, 0, 255), (0,) * 4, (255,) * 4, (255, 200, 0, 255)


def scribbles(seed):
    rng = np.random.default_rng(seed)
    return StrokeSeq.from_lists(
        [rng.normal(500, 80, (rng.integers(1, 9), 2)) for _ in range(rng.integers(1, 6))]
        for _ in range(4)
    )


def test_the_trace_steps_evenly_and_marks_new_strokes():
    view = StrokeSeq.from_lists([[[(0, 0), (0.1, 0), (1, 0)], [(0.5, 1)]]])
    [trace] = pen_trace(view, 108)
    np.testing.assert_allclose(np.diff(trace[4:104, 0]), 0.01, atol=1e-5)
    assert (trace[104:, :2] == (0.5, 1)).all()
    assert np.flatnonzero(trace[:, 2]).tolist() == [0, 104]


@given(st.integers(0, 999))
def test_the_trace_does_not_depend_on_the_points_of_a_line(seed):
    view = scribbles(seed).normalize()
    doubled = view.gather(
        2 * view.stroke_offsets, view.sketch_offsets, point=np.arange(len(view.points)).repeat(2)
    )
    np.testing.assert_allclose(pen_trace(doubled, 64), pen_trace(view, 64), atol=1e-5)


@given(st.integers(0, 999))
def test_the_graph_prepares_points_as_python_does(seed):
    sketches = scribbles(seed)
    lines = Segments.of(torch.tensor(FromPen(None).tensors(sketches)["points"]))
    np.testing.assert_allclose(lines.render(32, 1.5), sketches.render(32, 1.5).pixels, atol=1e-3)
    close = np.isclose(padded_trace(lines, 64), pen_trace(sketches.normalize(), 64), atol=1e-4)
    assert close.mean() > 0.99  # rounding may put a sample on the other side of a stroke's end


@pytest.mark.parametrize(("side", "pen"), [(100, 2), (280, 16), (900, 1)])
@pytest.mark.parametrize(("ink", "paper"), [(BLACK, CLEAR), (WHITE, BLACK), (YELLOW, WHITE)])
def test_a_canvas_is_redrawn_whatever_its_pen_and_colours(examples, side, pen, ink, paper):
    house = sketchzoo.read(examples / "house.svg")
    share = np.pad(house.render(side, pen).pixels[0, 0], [(0, 50), (70, 9)])[..., None]
    pixels = (share * ink + (1 - share) * paper).round().astype(np.uint8)
    drawn = redraw(torch.tensor(pixels)[None], 64, 1.25)
    expected = torch.tensor(house.render(64, 1.25).pixels)
    assert float(drawn.sum() / expected.sum()) == pytest.approx(1, abs=0.12)
    # Thinning blunts corners, which moves the lines by up to a pixel.
    assert (drawn <= torch.max_pool2d(expected, 3, 1, 1) + 0.5).float().mean() > 0.995


def test_an_empty_canvas_gets_no_label():
    model = sketchzoo.create("duet-base", ["a", "b"]).eval()
    pixels = torch.full((1, 30, 40, 4), 255, dtype=torch.uint8)
    assert model.portable()["canvas"]({"pixels": pixels}).tolist() == [[0, 0]]
