import json

import numpy as np
import pytest

import sketchzoo
from sketchzoo import InputError

PEN = {"type": "freedraw", "x": 10, "y": 20, "points": [[0, 0], [4, 0], [4, 2]]}
TEXT = {"type": "text", "text": "hello"}


@pytest.fixture
def read(tmp_path):
    def run(*elements, name="a.excalidraw", **fields):
        document = {"type": "excalidraw", **(fields or {"elements": elements})}
        (tmp_path / name).write_text(json.dumps(document))
        return sketchzoo.read(tmp_path / name)

    return run


def test_a_pen_stroke_keeps_its_style(read):
    sketch = read(PEN | {"strokeColor": "#e03131", "strokeWidth": 4, "pressures": [0, 0.5, 1]})
    assert sketch.points.tolist() == [[10, 20], [14, 20], [14, 22]]
    assert sketch.pressure.tolist() == [0, 0.5, 1]
    assert (sketch.color.tolist(), sketch.width.tolist()) == ([[224, 49, 49]], [4])


def test_an_element_turns_about_the_middle_of_its_points(read):
    line = {"type": "line", "x": 10, "points": [[0, 0], [-4, 0]], "angle": np.pi / 2}
    np.testing.assert_allclose(read(line).points, [[8, 2], [8, -2]], atol=1e-6)


@pytest.mark.parametrize(("kind", "ink"), [("rectangle", 28), ("diamond", 20), ("ellipse", 22.1)])
def test_shapes(read, kind, ink):
    sketch = read({"type": kind, "x": 1, "y": 2, "width": 8, "height": 6})
    assert np.ravel(sketch.bounds()) == pytest.approx([1, 2, 9, 8])
    assert sketch.stroke_lengths() == pytest.approx([ink], abs=0.02)


def test_a_round_line_curves_through_its_points(read):
    line = PEN | {"type": "line"}
    points = read(line | {"roundness": {"type": 2}}).points.tolist()
    assert len(points) > 10 and all(point in points for point in read(line).points.tolist())


def test_an_arrow_has_its_heads(read):
    arrow = {"type": "arrow", "points": [[0, 0], [100, 0]]}
    _, (left, tip, right) = read(arrow).to_lists()[0]
    assert tip == [100, 0] and left[0] == right[0] < 100 and left[1] == -right[1]
    assert read(arrow | {"startArrowhead": "bar", "endArrowhead": None}).points[3].tolist() == [
        0,
        0,
    ]


@pytest.mark.parametrize(
    "change",
    [
        {"isDeleted": True},
        {"opacity": 0},
        {"strokeColor": "transparent"},
        {"strokeColor": "#fff"},
        {"type": "frame"},
        TEXT,
    ],
)
def test_what_is_not_shown_is_not_ink(read, change):
    assert read(PEN, PEN | change) == read(PEN)


def test_a_library_has_a_sketch_for_each_drawn_item(read):
    items = [{"name": "hook", "elements": [PEN]}, {"elements": [TEXT]}, {"elements": [PEN, PEN]}]
    new = read(libraryItems=items, name="a.excalidrawlib")
    assert new.label.tolist() == ["hook", None]
    assert read(library=[[PEN], [PEN, PEN]]) == new.replace(label=None)


def test_it_is_recognised_by_its_content(read):
    assert read(PEN, name="a.json") == read(PEN)


@pytest.mark.parametrize(
    ("elements", "cause"),
    [
        ([], "no visible strokes"),
        ([TEXT, PEN | {"points": [[0, 0], [0.0001, 0.0001]]}], "only text and a stray dot"),
        ([{"type": "image"}], "only an embedded picture"),
        ([PEN | {"x": None}], r"got `null`.*elements\[0\].x"),
        ([PEN | {"x": 1e300}], "not finite"),
    ],
)
def test_a_refusal_names_its_cause(read, elements, cause):
    with pytest.raises(InputError, match=cause):
        read(*elements)


def test_files_of_the_real_program(shared):
    assert len(sketchzoo.read(shared / "wild/excalidraw_stick_figures.excalidrawlib")) == 6
    with pytest.raises(InputError, match="only text"):
        sketchzoo.read(shared / "wild/excalidraw_notes_stray_dot.excalidraw")
