import base64
import json

import numpy as np
import pytest

import sketchzoo
from sketchzoo import InputError
from sketchzoo_formats.vector.tldraw_geo import CORNERS, PATHS

ROWS = np.array([[1, 2, 0.5], [5, 2, 0.25], [5, 8, 1]])
SEGMENT = {"points": [dict(zip("xyz", row, strict=True)) for row in ROWS.tolist()]}


def shape(kind, props=None, name="a", **fields):
    own = {"id": f"shape:{name}", "type": kind, "parentId": "page:1", "props": props or {}}
    return {"typeName": "shape", **own, **fields}


def pen(**fields):
    return shape("draw", {"segments": [SEGMENT]}, **fields)


def packed(*arrays):
    return base64.b64encode(b"".join(array.tobytes() for array in arrays)).decode()


def deltas(rows):
    return packed(rows[0].astype("<f4"), np.diff(rows, axis=0).astype("<f2"))


@pytest.fixture
def read(tmp_path):
    def run(*records, name="a.tldr", **fields):
        document = fields or {"tldrawFileFormatVersion": 1, "records": records}
        (tmp_path / name).write_text(json.dumps(document))
        return sketchzoo.read(tmp_path / name)

    return run


@pytest.mark.parametrize(
    "segment",
    [
        SEGMENT,
        {"points": packed(ROWS.astype("<f2"))},
        {"path": deltas(ROWS)},
        {"path": deltas(ROWS[:, :2]), "dim": 2},
    ],
)
def test_every_encoding_of_a_segment(read, segment):
    sketch = read(shape("draw", {"segments": [segment], "isPen": True, "scaleX": 2}, x=10))
    assert sketch.points.tolist() == [[12, 2], [20, 2], [20, 8]]
    assert "dim" in segment or sketch.pressure.tolist() == [0.5, 0.25, 1]


def test_a_shape_moves_with_its_parents(read):
    frame = shape("frame", name="f", x=100, rotation=np.pi / 2)
    group = shape("group", name="g", parentId="shape:f", x=10)
    sketch = read(pen(parentId="shape:g"), group, frame)
    np.testing.assert_allclose(sketch.points, [[98, 11], [98, 15], [92, 15]], atol=1e-5)


def test_pages_are_sketches_and_strokes_go_back_to_front(read):
    sketches = read(
        pen(index="a2", x=50),
        pen(name="b", index="a1"),
        pen(name="c", parentId="page:2", index="a3"),
        pen(name="d", opacity=0),
    )
    assert [[stroke[0][0] for stroke in each] for each in sketches.to_lists()] == [[1, 51], [1]]


@pytest.mark.parametrize("kind", [*PATHS, *CORNERS, "oval", "unheard-of"])
def test_a_geometric_shape_fills_its_box(read, kind):
    sketch = read(shape("geo", {"geo": kind, "w": 100, "h": 40, "growY": 10}))
    assert np.ravel(sketch.bounds()) == pytest.approx([0, 0, 100, 50], abs=3)


def test_a_line_follows_the_order_of_its_handles(read):
    points = {"b": {"index": "a2", "x": 5, "y": 5}, "a": {"index": "a1", "x": 0, "y": 1}}
    assert read(shape("line", {"points": points})).points.tolist() == [[0, 1], [5, 5]]
    assert read(shape("line", {"handles": points})).points.tolist() == [[0, 1], [5, 5]]


def test_a_bent_arrow_is_an_arc(read):
    shaft, head = read(shape("arrow", {"end": {"x": 100, "y": 0}, "bend": 50})).to_lists()[0]
    x, y = np.transpose(shaft)
    np.testing.assert_allclose(np.hypot(x - 50, y), 50, atol=0.05)
    assert y.max() == pytest.approx(50) and head[1] == pytest.approx([100, 0], abs=1e-4)


def test_a_bound_arrow_stops_at_its_target(read):
    target = shape("geo", {"w": 40, "h": 40}, name="t", x=80, y=-20)
    end = {"terminal": "end", "normalizedAnchor": {"x": 0.5, "y": 0.5}}
    binding = {"id": "b", "typeName": "binding", "type": "arrow", "props": end}
    binding |= {"fromId": "shape:a", "toId": "shape:t"}
    sketch = read(target, shape("arrow"), binding)
    assert sketch.to_lists()[0][1][-1] == pytest.approx([80, 0], abs=1.1)
    assert read(target, shape("arrow", {"end": end | {"boundShapeId": "shape:t"}})) == sketch


def test_snapshots_and_other_names(read):
    assert read(document={"store": {"shape:a": pen()}}, name="a.json") == read(pen())


def test_a_refusal_names_its_cause(read):
    with pytest.raises(InputError, match="only text"):
        read(shape("note"))
    with pytest.raises(InputError, match="packed points are damaged"):
        read(shape("draw", {"segments": [{"path": "AAAA"}]}))
    with pytest.raises(InputError, match="typeName 'Shape'"):
        read(pen(), pen(name="b", typeName="Shape"))
    with pytest.raises(InputError, match="tldraw 1"):
        read(document={"pages": {}})
    with pytest.raises(InputError, match="nests over 200"):
        read(*(shape("group", name=n + 1, parentId=f"shape:{n}") for n in range(300)))


def test_a_file_of_the_real_program(shared):
    assert sketchzoo.read(shared / "wild/tldraw_scribble.tldr").count("stroke") == 6
