"""The SVG language: geometry, styles and references."""

import codecs
import io

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import sketchzoo
from sketchzoo import InputError, StrokeSeq
from sketchzoo_formats.vector import svg

LINE = '<path d="M0 0L10 5"/>'
OTHER = '<path d="M0 9L3 7"/>'


def document(body, root='fill="none" stroke="black"'):
    return f'<svg xmlns="http://www.w3.org/2000/svg" {root}>{body}</svg>'


def parse(data):
    [sketch] = svg.read(io.BytesIO(data.encode() if isinstance(data, str) else data), "a.svg")
    return sketch


def read(body, *root):
    return parse(document(body, *root))


def path(data):
    return read(f'<path d="{data}"/>')


def test_the_examples_are_drawings(examples):
    sketches = sketchzoo.read([examples / "cat.svg", examples / "house.svg"])
    assert np.diff(sketches.sketch_offsets).tolist() == [14, 5]
    assert sketches.canvas.tolist() == [[256, 256]] * 2
    assert (sketches.width == 3).all() and not sketches.color.any()


@pytest.mark.parametrize(
    ("data", "strokes"),
    [
        ("M1 2 3 4", [[[1, 2], [3, 4]]]),
        ("m1 2 3 4h1v-2H0V9", [[[1, 2], [4, 6], [5, 6], [5, 4], [0, 4], [0, 9]]]),
        ("M.5.25l1e1-.25", [[[0.5, 0.25], [10.5, 0]]]),
        ("M1 1h2v2zm4 0h1", [[[1, 1], [3, 1], [3, 3], [1, 1]], [[5, 1], [6, 1]]]),
        ("M1 1h2v2zv5", [[[1, 1], [3, 1], [3, 3], [1, 1]], [[1, 1], [1, 6]]]),
        ("M9 9M0 0h4M2 3zM7 7h0", [[[0, 0], [4, 0]], [[2, 3]], [[7, 7]]]),
        ("M0 0A0 5 0 0 0 4 4", [[[0, 0], [4, 4]]]),
    ],
)
def test_straight_commands(data, strokes):
    assert path(data).to_lists() == [strokes]


@pytest.mark.parametrize(
    ("short", "long"),
    [
        ("M0 0C0 4 4 4 4 0s4-4 4 0", "M0 0C0 4 4 4 4 0C4 -4 8 -4 8 0"),
        ("M0 0L1 0S4 4 5 0", "M0 0L1 0C1 0 4 4 5 0"),
        ("M0 0q3 3 6 0t6 0", "M0 0C2 2 4 2 6 0C8 -2 10 -2 12 0"),
        ("M0 0a5 5 0 018 0", "M0 0A5,5 0 0,1 8,0"),
        ("M0 0A1 1 0 0 1 8 0", "M0 0A4 4 0 0 1 8 0"),
        ("M0 0A3 6 90 1 0 4 2", "M0 0A6 3 0 1 0 4 2"),
    ],
)
def test_shorthands_equal_their_long_forms(short, long):
    np.testing.assert_allclose(path(short).points, path(long).points, atol=1e-5)


@pytest.mark.parametrize(
    ("flags", "centre", "reach"), [("0 1", 3, -2), ("1 1", -3, -8), ("0 0", -3, 2), ("1 0", 3, 8)]
)
def test_the_four_arcs_between_two_points(flags, centre, reach):
    x, y = path(f"M0 0A5 5 0 {flags} 8 0").points.T
    np.testing.assert_allclose(np.hypot(x - 4, y - centre), 5, atol=0.005)
    assert y[np.abs(y).argmax()] == pytest.approx(reach, abs=0.01)


@given(st.lists(st.integers(-99, 99), min_size=8, max_size=8), st.sampled_from([1e-4, 1e5]))
def test_a_curve_is_flattened_alike_at_any_scale(values, scale):
    plain, scaled = (
        path("M{} {}C{} {} {} {} {} {}".format(*np.multiply(values, s))) for s in (1, scale)
    )
    np.testing.assert_allclose(scaled.points / scale, plain.points, atol=1e-3)
    a, b, c, d = np.reshape(values, (4, 2))
    middle = (a + 3 * b + 3 * c + d) / 8
    assert np.hypot(*(plain.resample(0.05).points - middle).T).min() < 0.15


@pytest.mark.parametrize(
    ("element", "bounds", "ink"),
    [
        ('<line x1="1" y1="2" x2="4" y2="6"/>', [1, 2, 4, 6], 5),
        ('<polyline points="0,0 3,0 3,4"/>', [0, 0, 3, 4], 7),
        ('<polygon points="0,0 3,0 3,4"/>', [0, 0, 3, 4], 12),
        ('<rect x="1" width="1in" height="10%"/>', [1, 0, 97, 10], 212),
        ('<rect width="8" height="4" ry="2"/>', [0, 0, 8, 4], 8 + 4 * np.pi),
        ('<circle cx="50%" cy="5" r="3pt"/>', [96, 1, 104, 9], 8 * np.pi),
        ('<ellipse rx="5" ry="3"/>', [-5, -3, 5, 3], 25.527),
    ],
)
def test_shapes_and_units(element, bounds, ink):
    sketch = read(element, 'viewBox="0 0 200 100" width="2cm" fill="none" stroke="red"')
    np.testing.assert_allclose(np.ravel(sketch.bounds()), bounds, atol=0.01)
    assert sketch.stroke_lengths() == pytest.approx([ink], rel=1e-3)
    assert sketch.canvas.tolist() == [[200, 100]]


@pytest.mark.parametrize(
    ("body", "ends", "width"),
    [
        ('<g transform="translate(1)"><g transform="scale(2)">{}</g></g>', [1, 0, 21, 10], 2),
        ('<g transform="rotate(90 10 5), matrix(1 0 0 1 0 1)">{}</g>', [14, -5, 9, 5], 1),
        ('<g transform="skewX(45)">{}</g>', [0, 0, 15, 5], 1),
        ('<g style="transform: translateY(2px) rotate(.5turn)">{}</g>', [0, 2, -10, -3], 1),
        ('<g transform="scale(-1 1)" transform-origin="center">{}</g>', [300, 0, 290, 5], 1),
        ('<svg x="1" width="40" height="20" viewBox="0 0 10 10">{}</svg>', [11, 0, 31, 10], 2),
        ('<defs><g id="a">{}</g></defs><use xlink:href="#a" x="2" y="3"/>', [2, 3, 12, 8], 1),
        (
            '<symbol id="a" viewBox="0 0 10 5">{}</symbol><use href="#a" width="30" height="15"/>',
            [0, 0, 30, 15],
            3,
        ),
        (
            '<switch><foreignObject requiredExtensions="x"/><g>{}</g><circle r="3"/></switch>',
            [0, 0, 10, 5],
            1,
        ),
    ],
)
def test_placement(body, ends, width):
    sketch = read(body.format(LINE))
    np.testing.assert_allclose(sketch.points.ravel(), ends, atol=1e-4)
    assert sketch.width == pytest.approx([width])


@pytest.mark.parametrize(
    ("sheet", "attributes"),
    [
        ("", 'stroke="#F00"'),
        ("", 'stroke="blue" style=" stroke : rgb(100%, 0%, 0%) ; "'),
        ("", 'color="hsl(0, 100%, 50%)" stroke="currentColor"'),
        ("", 'stroke="url(#fade)"'),
        ("g { stroke: red }", 'stroke="not-a-colour"'),
        (".b, .c { stroke: red } path { stroke: blue }", 'class="a b" stroke="green"'),
        ("#p { stroke: red } .a.b { stroke: blue }", 'id="p" class="a b"'),
        ("svg path { stroke: red } svg > path, path:hover { stroke: blue }", ""),
        ("path { stroke: red !important }", 'style="stroke: blue"'),
        ("[data-x='1'] { stroke: red } /* path { display: none } */", 'data-x="1"'),
        ("@import 'a'; path { stroke: red } @media print { path { stroke: blue } }", ""),
        (":root { --ink: red }", 'style="stroke: var(--ink, blue)"'),
    ],
)
def test_the_cascade(sheet, attributes):
    stops = '<stop stop-color="white"/><stop stop-color="red"/>'
    fade = f'<linearGradient id="fade">{stops}</linearGradient>'
    body = f'{fade}<g><path d="M0 0L1 1" {attributes}/></g><style><![CDATA[{sheet}]]></style>'
    assert read(body).color.tolist() == [[255, 0, 0]]


@pytest.mark.parametrize(
    "hidden",
    [
        '<g display="none"><g display="inline">{}</g></g>',
        '<g style="visibility:hidden">{}</g>',
        '<g opacity="0">{}</g>',
        '<g stroke-opacity="0%">{}</g>',
        '<g stroke-width="0">{}</g>',
        '<g stroke="rgba(0,0,0,0)">{}</g>',
        '<use href="other.svg#a"/><text>a</text>',
        *(
            f"<{tag}>{{}}</{tag}>"
            for tag in ("defs", "clipPath", "mask", "marker", "pattern", "symbol")
        ),
    ],
)
def test_what_is_not_shown_is_not_ink(hidden):
    assert read(hidden.format(OTHER) + LINE) == read(LINE)


def test_a_child_can_be_visible_in_a_hidden_group():
    assert read(f'<g visibility="hidden">{OTHER}<g visibility="visible">{LINE}</g></g>') == read(
        LINE
    )


CLEAN = '<?xml version="1.0" encoding="UTF-8"?>\n' + document(f"<title>é</title>\n{LINE}")
ILLUSTRATOR = """<?xml version="1.0"?>
<!-- Generator: a <drawing> program -->
<!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN" "svg11.dtd" [
    <!ENTITY ns_svg "http://www.w3.org/2000/svg">
    <!ENTITY st0 "fill:none;stroke:#000000;">
]>
<svg xmlns="&ns_svg;"><path style="&st0;" d="M0 0L10 5"/></svg>"""


@pytest.mark.parametrize(
    "data",
    [
        codecs.BOM_UTF8 + CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.encode("utf-16"),
        CLEAN.encode("latin-1"),
        f"\n\n{CLEAN}".encode(),
        ILLUSTRATOR.encode(),
        b'<s:svg xmlns:s="x"><s:path stroke="black" d="M0 0L10 5"/></s:svg>',
    ],
)
def test_however_it_is_saved(data):
    assert parse(data) == parse(CLEAN)


@pytest.mark.parametrize("text", [CLEAN, ILLUSTRATOR])
def test_it_is_recognised_by_its_content(tmp_path, text):
    (tmp_path / "a.xml").write_text(text, "utf-8")
    assert sketchzoo.read(tmp_path / "a.xml") == parse(CLEAN)


DOUBLING = "".join(
    f'<g id="g{n + 1}"><use href="#g{n}"/><use href="#g{n}"/></g>' for n in range(40)
)
REFUSALS = {
    "only text": document("<text>cat</text>"),
    "only an embedded picture": document(
        '<rect width="9" height="9" fill="red"/><image href="a.png"/>', 'viewBox="0 0 9 9"'
    ),
    "no visible strokes": document(""),
    "cut short": CLEAN[:-9],
    "expected <svg>": "<note/>",
    "'NaN'.*finite": document('<path d="M0 0L NaN 1"/>'),
    "'Infinity'.*finite": document('<line x2="Infinity"/>'),
    "not finite": document('<polyline points="0 0 1e999 1"/>'),
    "C has 5 numbers": document('<path d="M0 0C1 2 3 4 5"/>'),
    "names another file": '<!DOCTYPE svg [<!ENTITY a SYSTEM "a.txt">]><svg>&a;</svg>',
    "expands too far": '<!DOCTYPE svg [<!ENTITY a "a"><!ENTITY b "&a;&a;">]><svg>&b;</svg>',
    "nests over 200": document("<g>" * 5000),
    "uses itself": document('<g id="a"><use href="#a"/></g>'),
    "over 500,000 elements": document(f'<g id="g0">{LINE}</g>{DOUBLING}'),
    "over 2,000,000 points": document(f'<path d="M{"1 2 " * 2_100_000}"/>'),
}


@pytest.mark.parametrize("cause", REFUSALS)
def test_a_refusal_names_its_cause(cause):
    with pytest.raises(InputError, match=cause):
        parse(REFUSALS[cause])


coordinate = st.integers(0, 3) | st.floats(-1e4, 1e4, width=32)
stroke = st.lists(st.tuples(coordinate, coordinate), min_size=1, max_size=5, unique=True)


@given(st.lists(stroke, min_size=1, max_size=6))
def test_a_written_sketch_reads_back(tmp_path_factory, strokes):
    colors = [(255, 255 * (index % 2), 255) for index in range(len(strokes))]
    sketch = StrokeSeq.from_lists([strokes], color=colors, width=[2.5] * len(strokes))
    sketch.save(file := tmp_path_factory.getbasetemp() / "written.svg")
    assert sketchzoo.read(file).replace(canvas=None) == sketch
