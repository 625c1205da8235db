import io
import re
import struct
import zlib
from contextlib import suppress
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image, ImageSequence

import sketchzoo
from measuring import chamfer, kite
from sketchzoo import InputError, StrokeSeq

SVG = "{http://www.w3.org/2000/svg}"
WRITTEN = [".png", ".jpg", ".webp", ".gif", ".svg", ".pdf"]


def kites(count, **fields):
    return kite()[[0] * count].replace(**fields)


def encoded(image, kind, **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def picture():
    return Image.fromarray((255 - 255 * kite().render(64, 2).pixels[0, 0]).astype(np.uint8))


def stroke_colours(path):
    return [each.get("stroke") for each in ElementTree.parse(path).iter(f"{SVG}path")]


@pytest.mark.parametrize("suffix", [".png", ".JPG", ".webp"])
def test_a_saved_picture_reads_back(tmp_path, suffix):
    kite().save(tmp_path / f"kite{suffix}")
    traced = sketchzoo.read(tmp_path / f"kite{suffix}").trace()
    assert chamfer(traced.normalize(100), kite().normalize(100)) < 1


def test_one_raster_is_saved_pixel_for_pixel(tmp_path):
    kite().render(100, 3).save(tmp_path / "kite.png")
    back = sketchzoo.read(tmp_path / "kite.png")
    np.testing.assert_allclose(back.pixels, kite().render(100, 3).pixels, atol=1 / 255)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
def test_exif_rotation_is_undone(kind):
    exif = Image.Exif()
    exif[0x0112] = 6
    turned = encoded(picture().rotate(90), kind, exif=exif, quality=95)
    assert abs(sketchzoo.read(turned).pixels - kite().render(64, 2).pixels).mean() < 0.02


def test_too_many_pixels_are_refused_from_the_header():
    header = b"IHDR" + struct.pack(">IIBBBBB", 30_000, 30_000, 8, 0, 0, 0, 0)
    small = encoded(picture(), "PNG")
    with pytest.raises(InputError, match="30,000 × 30,000"):
        sketchzoo.read(small[:12] + header + struct.pack(">I", zlib.crc32(header)) + small[33:])


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
def test_damage_raises_only_our_error(kind):
    rng, whole = np.random.default_rng(0), encoded(picture(), kind)
    with pytest.raises(InputError):
        sketchzoo.read(whole[: len(whole) // 2])
    for _ in range(60):
        damaged = np.frombuffer(whole, np.uint8).copy()
        damaged[rng.integers(len(whole), size=2)] = rng.integers(256, size=2)
        with suppress(InputError):
            sketchzoo.read(damaged.tobytes()).trace()


def test_one_sketch_as_svg_reads_back_the_same(tmp_path):
    strokes = [[(10.25, 20), (300, 40.125), (7, 90)], [(50, 60)], [(1 / 3, 5), (80, 200)]]
    colors = [(255, 0, 0), (0, 0, 0), (1, 99, 200)]
    sketch = StrokeSeq.from_lists([strokes], color=colors, width=[2, 3.5, 1])
    sketch.save(tmp_path / "one.svg")
    back = sketchzoo.read(tmp_path / "one.svg")
    assert back.replace(canvas=None, label=None) == sketch


@pytest.mark.parametrize("suffix", WRITTEN)
def test_every_format_takes_strokes_and_pictures_together(tmp_path, suffix):
    mixed = [
        kites(2, label=["é\x00\n", None]),
        kite().render(40),
        StrokeSeq.from_lists([[[(1, 1)]]]),
    ]
    sketchzoo.sketch.write(mixed, tmp_path / f"sheet{suffix}", size=32, columns=3)
    assert (tmp_path / f"sheet{suffix}").stat().st_size > 300


def test_each_sketch_has_its_cell(tmp_path):
    kites(5).save(tmp_path / "sheet.png", size=50, columns=3)
    cells = np.asarray(Image.open(tmp_path / "sheet.png").convert("L")).reshape(2, 50, 3, 50)
    assert (cells.min(axis=(1, 3)) < 128).tolist() == [[True] * 3, [True, True, False]]


def test_captions_stay_text(tmp_path):
    labels = ["<script>&</text>", "猫) Tj (\\"]
    kites(2, label=labels).save(tmp_path / "sheet.svg")
    assert [t.text for t in ElementTree.parse(tmp_path / "sheet.svg").iter(f"{SVG}text")] == labels


def test_a_pdf_holds_paths_and_a_true_index(tmp_path):
    kites(2, label=["a) Tj (", "b"]).save(tmp_path / "sheet.pdf")
    document = (tmp_path / "sheet.pdf").read_bytes()
    for number, offset in enumerate(re.findall(rb"(\d{10}) 00000 n", document), 1):
        assert document[int(offset) :].startswith(b"%d 0 obj" % number)
    page = zlib.decompress(document.split(b"stream\n")[1])
    assert page.count(b" l S") == 10 and b"(" not in page


def test_colour_schemes(tmp_path):
    path = tmp_path / "kite.svg"
    kite().save(path, color="stroke")
    assert len(set(stroke_colours(path))) == 5
    kite().save(path, color="order")
    assert len(set(stroke_colours(path))) > 20
    line = StrokeSeq.from_lists([[[(0, 0), (1, 0), (2, 1), (3, 0)]]], part=[0, 1, 0, 0])
    line.save(path, color="part")
    first, second, third = stroke_colours(path)
    assert first == third != second


def test_white_ink_is_not_lost_on_white_paper(tmp_path):
    kite().replace(color=np.full((5, 3), 255)).save(tmp_path / "kite.png")
    assert np.asarray(Image.open(tmp_path / "kite.png")).min() == 0


@pytest.mark.parametrize("sketch", [kite(), kite().render(64)])
def test_a_gif_grows_into_the_drawing(tmp_path, sketch):
    sketch.save(tmp_path / "kite.gif", size=64)
    with Image.open(tmp_path / "kite.gif") as gif:
        ink = [
            (np.asarray(frame.convert("L")) < 200).sum() for frame in ImageSequence.Iterator(gif)
        ]
    assert len(ink) > 20 and ink == sorted(ink) and ink[0] < ink[-1] / 10


@pytest.mark.parametrize(
    ("count", "options", "message"),
    [
        (1025, {}, "over 1,024 sketches"),
        (4, {"size": 100_000}, "smaller size"),
        (4, {"columns": 0}, "columns=0"),
        (1, {"color": "red"}, "expected 'stroke'"),
        (1, {"color": "part"}, "no part labels"),
    ],
)
@pytest.mark.parametrize("suffix", [".png", ".svg"])
def test_a_sheet_that_cannot_be_made_leaves_no_file(tmp_path, suffix, count, options, message):
    with pytest.raises(InputError, match=message):
        kites(count).save(tmp_path / f"sheet{suffix}", **options)
    assert not [*tmp_path.iterdir()]


def test_notebooks_show_every_type():
    for batch in (kites(40), kites(2).render(28), kite().graph()):
        assert Image.open(io.BytesIO(batch._repr_png_())).format == "PNG"


def test_show_names_a_new_file_and_says_what_it_left_out(cli, tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    kites(5).save(tmp_path / "kites.ndjson")
    shown = cli("show", tmp_path / "kites.ndjson", "--limit", 4, "--size", 40)
    assert shown.code == 0 and "first 4" in shown.err
    with Image.open(Path(shown.out.strip())) as sheet:
        assert sheet.width == 80
    assert not cli("show", tmp_path / "kites.ndjson", "--limit", 5).err


def test_show_goes_on_past_a_bad_file(cli, tmp_path):
    kite().save(tmp_path / "in/a.png")
    (tmp_path / "in/b.png").write_bytes(b"\x89PNG")
    kite().save(tmp_path / "in/c.svg")
    shown = cli("show", tmp_path / "in", "--out", tmp_path / "sheet.svg")
    assert shown.code == 2 and "b.png" in shown.err
    captions = ElementTree.parse(tmp_path / "sheet.svg").iter(f"{SVG}text")
    assert [caption.text for caption in captions] == ["a.png", "c.svg"]


def test_show_does_not_overwrite_what_it_shows(cli, tmp_path):
    kite().save(tmp_path / "kite.png")
    before = (tmp_path / "kite.png").read_bytes()
    assert cli("show", tmp_path, "--out", tmp_path / "kite.png").code == 2
    assert (tmp_path / "kite.png").read_bytes() == before
