import io

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import sketchzoo
from sketchzoo import InputError
from sketchzoo_formats.vector import inkml

OFFICE = """<inkml:ink xmlns:inkml="http://www.w3.org/2003/InkML"><inkml:definitions>
<inkml:context xml:id="c"><inkml:inkSource><inkml:traceFormat>
  <inkml:channel name="X"/><inkml:channel name="Y"/><inkml:channel name="F" max="200"/>
</inkml:traceFormat><inkml:channelProperties>
  <inkml:channelProperty channel="X" name="resolution" value="1000" units="1/cm"/>
  <inkml:channelProperty channel="Y" name="resolution" value="2000" units="1/cm"/>
</inkml:channelProperties></inkml:inkSource></inkml:context>
<inkml:brush xml:id="b"><inkml:brushProperty name="width" value="0.5" units="mm"/>
  <inkml:brushProperty name="color" value="#0000FF"/></inkml:brush>
</inkml:definitions><inkml:traceGroup contextRef="#c">
<inkml:trace brushRef="#b">10 40 100,'5'-4'50,"1"0"-100</inkml:trace>
</inkml:traceGroup></inkml:ink>"""


def read(body):
    text = f'<ink xmlns="http://www.w3.org/2003/InkML">{body}</ink>'
    [sketch] = inkml.read(io.BytesIO(text.encode()), "a.inkml")
    return sketch


def test_plain_traces_and_their_label():
    sketch = read(
        '<annotation type="truth"> x </annotation><trace id="0">\n1 2, 3.5 -4,\n</trace>'
        '<trace type="penUp">0 0</trace><trace/><trace>7 8 9</trace>'
        '<traceGroup><traceView traceDataRef="0"/></traceGroup>'
    )
    assert sketch.to_lists() == [[[[1, 2], [3.5, -4]], [[7, 8]]]]
    assert sketch.label.tolist() == ["x"] and sketch.time is None


def test_channels_come_in_the_declared_order():
    channels = (
        '<channel name="T" units="s"/><channel name="Y" orientation="-ve"/><channel name="X"/>'
    )
    extra = '<intermittentChannels><channel name="B1"/></intermittentChannels>'
    sketch = read(f"<traceFormat>{channels}{extra}</traceFormat><trace>1 2 #A T, 1.5 * 5</trace>")
    assert sketch.points.tolist() == [[10, -2], [5, -2]]
    assert sketch.time.tolist() == [1000, 1500]


def test_contexts_and_brushes_as_office_writes_them(tmp_path):
    (tmp_path / "ink1.xml").write_text(OFFICE)
    sketch = sketchzoo.read(tmp_path / "ink1.xml")
    assert sketch.points.tolist() == [[10, 20], [15, 18], [21, 16]]
    assert sketch.pressure.tolist() == [0.5, 0.75, 0.5]
    assert sketch.color.tolist() == [[0, 0, 255]] and sketch.width == pytest.approx([50])


@given(st.lists(st.tuples(st.integers(-999, 999), st.integers(-999, 999)), min_size=3, max_size=9))
def test_differences_add_up_to_the_points(points):
    (step, *_), (change, *rest) = np.diff(points, axis=0), np.diff(points, 2, axis=0)
    words = ["{} {}".format(*points[0]), "'{}'{}".format(*step), '"{}"{}'.format(*change)]
    words += [f"{x} {y}".replace(" -", "-") for x, y in rest]
    np.testing.assert_array_equal(read(f"<trace>{','.join(words)}</trace>").points, points)


def test_a_defined_trace_is_drawn_only_where_it_is_viewed():
    kept = '<definitions><trace xml:id="a">1 1</trace><trace xml:id="b">2 2</trace></definitions>'
    assert read(f'{kept}<traceView traceDataRef="#b"/>').points.tolist() == [[2, 2]]


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("", "no visible strokes"),
        ("<trace>1 2, NaN 4</trace>", "finite"),
        ("<trace>1 2, 3</trace>", "lacks x or y"),
        ("<trace>1 2 3 4 5 6</trace>", "no commas"),
        ('<traceFormat><channel name="T"/></traceFormat><trace>1</trace>', "expected X and Y"),
        ('<context xml:id="a" contextRef="#a"/>', "nests over"),
    ],
)
def test_a_refusal_names_its_cause(body, cause):
    with pytest.raises(InputError, match=cause):
        read(body)


def test_a_file_of_a_real_dataset(shared):
    assert sketchzoo.read(shared / "wild/crohme_cos0.inkml").count("stroke") == 9
