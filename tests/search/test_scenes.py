import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from sketchzoo import InputError
from sketchzoo.sketch.boxes import read_boxes

HEADER = "classname,bboxleft,bboxtop,bboxright,bboxbottom\n"
ROWS = ["dog,4,6,30,40\n", "tree,20,0,60,30\n"]
sizes = st.integers(0, 5000)


@given(st.lists(st.tuples(sizes, sizes, sizes, sizes), max_size=9), st.sampled_from(["\n", "\r\n"]))
def test_boxes_are_read_as_a_spreadsheet_saves_them(tmp_path_factory, found, newline):
    boxes = [[x, y, x + width, y + height] for x, y, width, height in found]
    rows = [f'"big, red é",{",".join(map(str, box))}\n' for box in boxes]
    path = tmp_path_factory.getbasetemp() / "boxes.csv"
    path.write_text("".join([HEADER.title(), *rows, ",,,,\n"]), "utf-8-sig", newline=newline)
    read = read_boxes(path)
    assert read.boxes.tolist() == boxes and {*read.names} <= {"big, red é"}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "lacks classname"),
        ((HEADER + "dog,1,2,nan,4").replace(",", ";"), "not finite"),
        (HEADER + "dog,1,2,3\n", "differ in length"),
        (HEADER + "dog,9,9,1,1\n", "ends before it starts"),
        (HEADER + ROWS[0] * 300, "at most 256"),
    ],
)
def test_a_bad_table_is_named(tmp_path, text, message):
    (tmp_path / "boxes.csv").write_text(text)
    with pytest.raises(InputError, match=message):
        read_boxes(tmp_path / "boxes.csv")


def test_the_layout_counts_and_the_order_of_the_rows_does_not(small, tmp_path):
    tables = {"a": ROWS, "b": ROWS[::-1], "c": ["dog,40,40,60,60\n"]}
    for name, rows in tables.items():
        Image.new("RGB", (64, 64), "tan").save(tmp_path / f"{name}.png")
        (tmp_path / f"{name}.csv").write_text("".join([HEADER, *rows]))
    a, b, c = small("scene-sketcher").embed(tmp_path, "photo")
    np.testing.assert_allclose(a, b, atol=1e-5)
    assert a @ c < 0.9
