import gzip
import io
import json
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image

import sketchzoo
from sketchzoo import InputError, Raster, StrokeSeq, read
from sketchzoo.sketch import chunks, files, limits, reading

HOOK = [(10, 10), (10, 90), (30, 99), (50, 90), (50, 70), (45, 75)]
BAR = [(0, 10), (25, 12)]
SKETCH = StrokeSeq.from_lists([[HOOK, BAR]])
ROWS = [np.transpose(stroke).tolist() for stroke in (HOOK, BAR)]
LINE = json.dumps({"drawing": ROWS}).encode() + b"\n"


def named(stroke):
    return [{"x": x, "y": y} for x, y in stroke]


@pytest.mark.parametrize(
    "given",
    [
        [HOOK, BAR],
        (tuple(HOOK), tuple(BAR)),
        [[], HOOK, [], BAR],
        [[], [], HOOK, BAR],
        [np.array(HOOK), np.array(BAR)],
        [np.array(rows) for rows in ROWS],
        ROWS,
        [named(HOOK), named(BAR)],
        [{"points": named(HOOK)}, {"points": named(BAR)}],
        [{"x": xs, "y": ys} for xs, ys in ROWS],
        {"drawing": ROWS},
        {"strokes": [HOOK, BAR]},
    ],
)
def test_a_sketch_in_any_layout(given):
    assert read(given) == read([given]) == SKETCH
    assert read(iter([given] * 3)) == StrokeSeq.concat([SKETCH] * 3)


@pytest.mark.parametrize("given", [HOOK, np.array(HOOK), named(HOOK), ROWS[0]])
def test_a_lone_stroke(given):
    assert read(given).to_lists() == [[[list(point) for point in HOOK]]]


def test_columns_after_x_and_y():
    found = read([[x, y, 0.5, 16 * step] for step, (x, y) in enumerate(HOOK)])
    assert found == StrokeSeq.from_lists([[HOOK]], pressure=[0.5] * 6, time=range(0, 96, 16))


def test_strokes_of_two_points():
    assert read([[(1, 2), (30, 40)]]).to_lists() == [[[[1, 2], [30, 40]]]]
    assert read([[(0, 255), (12, 0)]]) == read([[[0.0, 255.0], [12.0, 0.0]]])
    assert read([[(0, 255), (12, 0)]]).to_lists() == [[[[0, 255], [12, 0]]]]
    assert read([[[0, 255], [0, 12]]]).to_lists() == [[[[0, 0], [255, 12]]]]
    assert read([[[0, 0], [5, 9], [9, 0]]]).to_lists() == [[[[0, 0], [5, 9], [9, 0]]]]
    assert read({"drawing": [[[1, 2], [30, 40]]]}).to_lists() == [[[[1, 30], [2, 40]]]]
    assert read([{"points": [[0, 255], [0, 12]]}]).to_lists() == [[[[0, 255], [0, 12]]]]


@pytest.mark.parametrize(
    "given, advice",
    [
        (np.ones((28, 3)), "from_stroke3"),
        (np.ones((28, 5)), "from_stroke5"),
        (np.tile(np.int16([-4, 9, 0]), (16, 40, 1)), "from_stroke3"),
        (np.ones((10, 784)), r"Raster\("),
        (np.ones((10, 28, 28)), r"Raster\("),
        ([[5, -3, 0]] * 7 + [[1, 1, 1]], "from_stroke3"),
        (SKETCH.to_stroke3(), "from_stroke3"),
        ([[[1, 2, 3], [4, 5, 6], [7, 8, 9]]], "both"),
        ([[[0, 255], [12, 0]]], "both"),
        ([[[1, 0], [0, 35]], [[3, 30], [170, 240]]], "StrokeSeq.from_lists"),
        ([[[400, 500], [300, 310], [0, 16]]], "StrokeSeq.from_lists"),
        ([{"x": 1, "y": 2, "pen": 0}], "pen"),
        ([[x, 2 * x, 1 + x // 5] for x in range(15)], "number strokes"),
        ([[(1, 2), (3,)]], "differ in length"),
        ([[(1, 2), (3, "a")]], "not plain numbers"),
        ([[(1, 2), (3, float("nan")), (1, 1), (2, 2)]], "not finite"),
        ([[]], "empty"),
        ([1, 2], "no drawing"),
        (None, "got NoneType"),
        ("", "empty"),
        ("https://example.invalid/cat.svg", "not fetched"),
        ("no such cat.svg", "no such file"),
        (io.StringIO("[[1, 2]]"), '"rb"'),
    ],
)
def test_what_is_refused(given, advice):
    with pytest.raises(InputError, match=advice):
        read(given)


@pytest.mark.parametrize("bad", [[], [[]], [[(1, 2), (3,)]], [[(0, float("inf"))]]])
def test_a_bad_sketch_in_a_long_list_is_named(monkeypatch, bad):
    monkeypatch.setattr(reading, "LISTS_AT_ONCE", 4)
    with pytest.raises(InputError, match=r"^record 10: "):
        read([[HOOK]] * 9 + [bad] + [[HOOK]])


def test_a_list_that_holds_itself_is_refused():
    loop = []
    loop.append(loop)
    with pytest.raises(InputError, match="nested"):
        read(loop)


def test_a_mixed_list(tmp_path):
    (path := tmp_path / "a.ndjson").write_bytes(LINE * 2)
    given = [[HOOK, BAR], ROWS, path, SKETCH.graph(), [str(path)], SKETCH]
    assert read(given) == StrokeSeq.concat([SKETCH] * 8)
    places = [(chunk.source, chunk.start) for chunk in chunks(given)]
    assert places == [(None, 0), (str(path), 0), (None, 4), (str(path), 0), (None, 7)]


def test_pictures_in_memory():
    paper = np.full((40, 50), 255, np.uint8)
    paper[10:30, 20:23] = 0
    expected = Raster.from_image(Image.fromarray(paper))
    assert read(paper) == read(Image.fromarray(paper)) == expected
    assert read([paper, SKETCH]) == [expected, SKETCH]


@pytest.mark.parametrize("name", ["A.NDJSON", "猫 é.v2.ndjson", "a.txt", "a", "a.npz", "a.json.gz"])
@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_content_decides_the_format(tmp_path, monkeypatch, name, pack):
    monkeypatch.setenv("HOME", str(tmp_path))
    (tmp_path / name).write_bytes(pack(LINE))
    assert read(f"~/{name}") == SKETCH


def test_open_files_and_stdin(monkeypatch):
    file = io.BytesIO(b"skip" + LINE)
    file.read(4)
    assert read(file) == SKETCH and not file.closed
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(gzip.compress(LINE))))
    assert read("-") == SKETCH


@pytest.mark.parametrize(
    "name, contents, problem",
    [
        ("a.ndjson", b"", "empty"),
        ("a.svg", b"\xef\xbb\xbf \r\n", "empty"),
        ("a.npz", b"\n<!DOCTYPE html><html><svg></svg>", "web page"),
        ("a.bin", b"version https://git-lfs.github.com/spec/v1\n", "Git LFS"),
        ("a.bin", b"Some other program keeps its data in here.", "not QuickDraw"),
        ("a.ndjson.gz", gzip.compress(LINE * 999)[:-20], "truncated"),
        ("a.npz", b"PK\x03\x04 and no more", "truncated"),
        ("a.parquet", b"PAR1 and no more", "truncated"),
        ("a.csv", b"key_id,drawing\n", "no drawing"),
        ("a.json", b"[]", "no drawing"),
        ("a.json", b"[" * 100_000, "nested"),
        ("a.ndjson", LINE.decode().encode("utf-16"), "UTF-8"),
        ("a.doc", b"hello", "not known"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_named_with_its_cause(tmp_path, name, contents, problem):
    (path := tmp_path / name).write_bytes(contents)
    with pytest.raises(InputError) as caught:
        read(path)
    assert caught.value.source == str(path) and problem in caught.value.problem


def test_limits(monkeypatch):
    monkeypatch.setattr(reading, "MAX_POINTS_PER_SKETCH", 7)
    with pytest.raises(InputError, match="limit of 7 points"):
        read(LINE)
    monkeypatch.setattr(limits, "MAX_DOCUMENT_BYTES", 2**20)
    with pytest.raises(InputError, match="over 1 MB"):
        read(gzip.compress(b"[[1, 2]" + b" " * 2**21))


@pytest.fixture
def folder(tmp_path):
    root = tmp_path / "in"
    for name in ("b/2.ndjson", "a.ndjson", "b/1.json", ".hidden/c.ndjson", "b/._2.ndjson"):
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(LINE)
    (root / "notes.txt").write_text("mine")
    (root / "meta.json").write_text('{"author": "me"}')
    (root / "labels.csv").write_text("drawing,label\na.ndjson,hook\n")
    (root / "b" / "loop").symlink_to(root)
    return root


def test_a_folder_gives_its_sketch_files_in_order(folder, tmp_path):
    expected = [folder / name for name in ("a.ndjson", "b/1.json", "b/2.ndjson")]
    assert files(folder) == expected
    assert [chunk.source for chunk in chunks(folder)] == [*map(str, expected)]
    (tmp_path / "bare").mkdir()
    with pytest.raises(InputError, match="no drawings"):
        read(tmp_path / "bare")


def test_convert_reports_a_bad_file_and_does_the_rest(cli, folder, tmp_path):
    (folder / "b" / "0.ndjson").write_text("{")
    done = cli("convert", folder, tmp_path / "all.parquet")
    assert done.code == 2 and "0.ndjson, record 1" in done.err
    assert read(tmp_path / "all.parquet") == StrokeSeq.concat([SKETCH] * 3)


def test_convert_never_overwrites_an_input(cli, folder):
    for source in (folder, folder / "a.ndjson"):
        done = cli("convert", source, folder / "b" / "loop" / "a.ndjson")
        assert done.code == 2 and "also an input" in done.err
    assert (folder / "a.ndjson").read_bytes() == LINE


def test_convert_names_the_record_that_does_not_fit(cli, tmp_path):
    (path := tmp_path / "a.ndjson").write_bytes(LINE + LINE.replace(b"99", b"999"))
    done = cli("convert", path, tmp_path / "a.bin")
    assert done.code == 2 and "a.ndjson, record 2" in done.err
    assert not (tmp_path / "a.bin").exists()
    assert cli("convert", path, tmp_path / "a.bin", "--preset", "quickdraw").code == 0
    assert read(tmp_path / "a.bin").points.max() == 255


def test_convert_between_strokes_and_bitmaps(cli, tmp_path):
    (path := tmp_path / "a.ndjson").write_bytes(LINE)
    assert cli("convert", path, tmp_path / "a.npy", "--preset", "quickdraw-bitmap").code == 0
    assert np.load(tmp_path / "a.npy").shape == (1, 784)
    assert cli("convert", path, tmp_path / "b.npy", "--size", 64).code == 0
    assert cli("convert", tmp_path / "b.npy", tmp_path / "b.ndjson").code == 0
    traced = sketchzoo.read(tmp_path / "b.ndjson").normalize(100)
    expected = SKETCH.normalize(100).stroke_lengths().sum()
    assert traced.stroke_lengths().sum() == pytest.approx(expected, rel=0.15)


def test_a_small_file_needs_no_heavy_import():
    code = (
        "import sys, sketchzoo; sketchzoo.read('-');"
        "print({'torch', 'numba', 'pyarrow', 'cv2', 'PIL'} & set(sys.modules))"
    )
    done = subprocess.run([sys.executable, "-c", code], input=LINE, capture_output=True)
    assert done.stdout.strip() == b"set()"
