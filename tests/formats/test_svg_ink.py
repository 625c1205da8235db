"""What counts as ink in an SVG, and as one stroke."""

import io

import numpy as np
import pytest

import sketchzoo
from sketchzoo_formats.vector import svg

PEN = 'fill="none" stroke-width="2"'
BASE = f'<path d="M10 90H90" stroke="black" {PEN}/>'
PAGE = '<rect width="100%" height="100%" fill="{}"/>'


def read(body, root='viewBox="0 0 100 100"'):
    text = f"<svg {root}>{body}</svg>"
    [sketch] = svg.read(io.BytesIO(text.encode()), "a.svg")
    return sketch


def outline_of(centre, width):
    """The closed shape that a pen program stores for a stroke."""
    direction = np.gradient(centre)
    side = 1j * direction / np.abs(direction) * width / 2
    ring = np.concatenate([centre + side, (centre - side)[::-1]])
    return "M" + " ".join(f"{point.real:.3f} {point.imag:.3f}" for point in ring) + "Z"


@pytest.mark.parametrize(
    "paper",
    [
        PAGE.format("white"),
        PAGE.format("#fdf6e3"),
        '<path d="M0 0H100V100H0Z" fill="white" stroke="grey"/>',
        PAGE.format("white") + '<rect x="5" y="5" width="90" height="90" fill="#e5e5e5"/>',
    ],
)
def test_a_background_is_not_ink(paper):
    assert read(paper + BASE) == read(BASE)


def test_a_page_of_no_size_has_a_background_too():
    line = '<path d="M0 0L900 900" stroke="black"/>'
    assert read(PAGE.format("beige") + line, 'width="100%"') == read(line, "")


def test_a_drawn_box_is_ink():
    box = '<rect x="5" y="5" width="90" height="90" fill="white" stroke="black"/>'
    assert read(box + BASE).stroke_lengths().tolist() == [360, 80]


@pytest.mark.parametrize("paper", ["", PAGE.format("#111")])
def test_light_ink_shows_on_a_dark_or_absent_page(paper):
    accent = f'<path d="M40 85v10" stroke="red" {PEN}/>'
    sketch = read(paper + BASE.replace("black", "white") + accent)
    assert sketch.color.tolist() == [[255, 255, 255], [255, 0, 0]]


def test_white_on_a_dark_patch_is_ink():
    sketch = read(
        PAGE.format("white")
        + '<circle cx="50" cy="50" r="40"/><circle cx="40" cy="40" r="9" fill="white"/>'
    )
    assert sketch.stroke_lengths() == pytest.approx([80 * np.pi, 18 * np.pi], rel=0.01)


@pytest.mark.parametrize("paper", ["", PAGE.format("white")])
def test_a_halo_is_not_ink(paper):
    assert read(f'{paper}<path d="M10 90H90" stroke="#fff" stroke-width="8"/>{BASE}') == read(BASE)


@pytest.mark.parametrize(("paper", "ink"), [("white", "black"), ("black", "white")])
def test_an_eraser_takes_away_what_it_covers(paper, ink):
    eraser = f'<path d="M50 70V99" stroke="{paper}" stroke-width="20"/>'
    sketch = read(PAGE.format(paper) + BASE.replace("black", ink) + eraser)
    np.testing.assert_allclose(sketch.points[:, 0], [10, 40, 60, 90], atol=0.3)


def test_scraps_beside_the_page_are_left_out():
    scrap = '<path d="M200 0l9 9" stroke="black"/>'
    assert read(BASE + scrap) == read(BASE)
    assert read(scrap).points.tolist() == [[200, 0], [209, 9]]


def test_a_small_filled_circle_is_a_dot():
    sketch = read(BASE + '<circle cx="30" cy="20" r="1.5"/>')
    assert sketch.to_lists()[0][1] == [[30, 20]]
    assert sketch.width[1] == 3


def test_touching_pieces_are_one_stroke():
    pieces = [f'<line x1="{x}" x2="{x + 5}" y1="9" y2="9" stroke="black"/>' for x in (0, 5, 10)]
    assert read("".join(pieces)).points[:, 0].tolist() == [0, 5, 10, 15]
    assert read("".join(pieces[:2])).count("stroke") == 2
    assert read(pieces[0] + pieces[1].replace("black", "red") + pieces[2]).count("stroke") == 3


@pytest.mark.parametrize("width", [0.3, 2, 6])
@pytest.mark.parametrize("paint", ["", 'stroke="black" stroke-width=".1"'])
@pytest.mark.parametrize("way", [1, -1])
def test_a_pens_outline_becomes_its_centre_line(width, paint, way):
    t = np.linspace(-1, 1, 200)[::way] * 5
    centre = 50 + 50j + 6 * (t - 3 * np.sin(t)) + 20j * np.cos(t)  # a loop, which crosses itself
    sketch = read(f'<path d="{outline_of(centre, width)}" {paint}/>')
    found = sketch.resample(0.2).points @ [1, 1j]
    distances = np.abs(found[:, None] - centre)
    assert max(distances.min(axis=0).mean(), distances.min(axis=1).mean()) < 0.6
    if width < 6:  # a broader pen blurs which way the lines go through the crossing
        assert sketch.count("stroke") == 1 and abs(found[0] - centre[0]) < 6
    assert sketch.width[0] == pytest.approx(width, rel=0.25, abs=0.15)


def test_a_broad_shape_gives_its_outline():
    assert read('<path d="M10 10H90L50 80"/>').to_lists() == [
        [[[10, 10], [90, 10], [50, 80], [10, 10]]]
    ]


def test_a_traced_drawing_may_hold_lines_patches_and_dots():
    sketch = read('<path d="M10 10H90V12H10ZM10 40H50V80H10ZM80 60h2v2h-2Z"/>')
    assert sketch.stroke_lengths() == pytest.approx([79, 160, 0], abs=4)


def test_colouring_in_adds_no_stroke():
    ring = f'<circle cx="50" cy="50" r="30" stroke="black" {PEN}/>'
    assert read(f'<circle cx="50.2" cy="50" r="30" fill="gold"/>{ring}') == read(ring)


def test_the_axes_and_captions_of_a_plot_are_not_ink():
    tick = '<path d="M0 0v5" stroke="black"/>'
    spine = '<g id="patch_3"><path d="M5 5H95" style="stroke:black;stroke-linecap:square"/></g>'
    furniture = f'<g id="matplotlib.axis_1">{tick}</g>{spine}<g id="text_1">{tick}</g>'
    assert read(f'<g id="figure_1">{BASE}{furniture}</g>') == read(BASE)


def test_a_plump_oval_is_a_patch_and_not_a_short_line():
    ovals = '<ellipse cx="12" cy="5" rx="12" ry="5"/><ellipse cx="88" cy="50" rx="12" ry="5"/>'
    sketch = sketchzoo.read(f"<svg>{ovals}</svg>".encode())
    assert sketch.stroke_lengths() == pytest.approx([55.7, 55.7], abs=0.3)


@pytest.mark.parametrize(
    ("name", "strokes"),
    [
        ("excalidraw_organic_lines.svg", 5),
        ("figma_scribble.svg", 1),
        ("illustrator_surfer.svg", 7),
        ("inkscape_boat.svg", 8),
        ("remarkable_layers.svg", 21),
        ("signature_pad_smiley.svg", 3),
        ("tuberlin_airplane.svg", 19),
    ],
)
def test_files_of_real_programs(shared, name, strokes):
    assert sketchzoo.read(shared / "wild" / name).count("stroke") == strokes
