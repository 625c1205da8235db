"""Files as real programs saved them: each is read to what it depicts, or refused with the cause."""

import csv

import pytest

import sketchzoo
from measuring import chamfer
from sketchzoo import InputError, Raster

# The number of sketches, then the first one's strokes and its width over its height.
# Tracing may join lines in more than one way, so a picture's strokes are a range.
DRAWINGS = {
    "canvas_thick_umbrella.png": (1, range(2, 4), 0.99),
    "canvas_transparent_smiley.png": (1, range(2, 7), 3.54),
    "crohme_cos0.inkml": (1, 9, 3.67),
    "derived_kaggle_cat.csv": (25, 9, 1.21),
    "derived_quickdraw_cat.bin": (25, 9, 1.21),
    "excalidraw_dark_embedded.excalidraw.svg": (1, 40, 1.61),
    "excalidraw_organic_lines.svg": (1, 5, 2.05),
    "excalidraw_stick_figures.excalidrawlib": (6, 34, 1.47),
    "figma_scribble.svg": (1, 1, 4.29),
    "illustrator_surfer.svg": (1, 7, 0.81),
    "inkscape_boat.svg": (1, 8, 3.06),
    "inkscape_layers_signatures.svg": (1, 33, 1.00),
    "inkscape_potted_plant.svg": (1, 76, 0.79),
    "jquery_signature_pad.json": (1, 2, 4.76),
    "pencil_house_cream_paper.png": (1, range(23, 50), 0.75),
    "perfect_freehand_logo.svg": (1, 8, 2.07),
    "perfect_freehand_points.json": (1, 1, 1.26),
    "photo_blue_pen_bug.png": (1, range(29, 63), 0.93),
    "photo_girl.png": (1, range(21, 47), 0.82),
    "qmul_chair.png": (1, range(18, 40), 0.62),
    "quickdraw_bitmap_bowtie.npy": (100, range(2, 7), 1.60),
    "quickdraw_raw_cat.ndjson": (25, 9, 1.22),
    "quickdraw_simplified_cat.ndjson": (25, 9, 1.21),
    "remarkable_layers.svg": (1, 21, 0.43),
    "screenshot_car.png": (1, range(4, 10), 2.78),
    "signature_pad_smiley.json": (1, 3, 3.78),
    "signature_pad_smiley.svg": (1, 3, 3.56),
    "sketchrnn_sheep_valid_test.npz": (600, 8, 1.51),
    "sketchy_airplane.png": (1, range(7, 17), 0.69),
    "spg256_airplane_parts.ndjson": (50, 5, 2.00),
    "tldraw_scribble.tldr": (1, 6, 1.03),
    "tuberlin_airplane.svg": (1, 19, 1.17),
    "white_on_black_28_cat.png": (1, range(6, 15), 0.99),
}
REFUSED = {"excalidraw_notes_stray_dot.excalidraw": "only text and a stray dot"}


def test_every_file_is_covered(shared):
    with (shared / "wild/INDEX.tsv").open(encoding="utf-8") as index:
        listed = {row["file"] for row in csv.DictReader(index, delimiter="\t")}
    assert listed == {*DRAWINGS, *REFUSED}


@pytest.mark.parametrize("name", DRAWINGS)
def test_a_drawing_is_read(shared, name):
    count, strokes, aspect = DRAWINGS[name]
    sketches = sketchzoo.read(shared / "wild" / name)
    assert len(sketches) == count
    if isinstance(sketches, Raster):
        first = sketches[0].trace()
        assert first.count("stroke") in strokes
    else:
        first = sketches[0]
        assert first.count("stroke") == strokes
    (low,), (high,) = first.bounds()
    assert (high - low)[0] / (high - low)[1] == pytest.approx(aspect, rel=0.05)


@pytest.mark.parametrize("name", REFUSED)
def test_a_file_without_a_drawing_is_refused_with_the_cause(shared, name):
    with pytest.raises(InputError, match=REFUSED[name]):
        sketchzoo.read(shared / "wild" / name)


def test_one_drawing_saved_in_three_ways_reads_alike(shared):
    points = sketchzoo.read(shared / "wild/signature_pad_smiley.json")
    assert chamfer(sketchzoo.read(shared / "wild/signature_pad_smiley.svg"), points) < 1
    assert (
        chamfer(sketchzoo.read(shared / "wild/canvas_transparent_smiley.png").trace(), points) < 1
    )
