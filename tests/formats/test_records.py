import gzip
import io
import json
import os
import pickle
import struct
import zipfile

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given
from hypothesis import strategies as st

import sketchzoo
from sketchzoo import InputError, Raster, StrokeSeq
from sketchzoo.sketch import write
from sketchzoo.sketch.writing import writer_for
from sketchzoo_formats.records import common, drawings, quickdraw_bin

KITE = [[[0, 40, 80, 40, 0], [60, 0, 60, 150, 60]], [[40, 30, 55], [150, 200, 255]]]
FLAG = [[[0, 0, 90, 0], [255, 0, 30, 60]]]
BOTH = StrokeSeq.from_lists(
    [[np.transpose(stroke) for stroke in drawing] for drawing in (KITE, FLAG)],
    label=["kite", "drapeau à pois"],
    key=["11", "22"],
)
RECORDS = [
    {"word": "kite", "key_id": "11", "recognized": True, "drawing": KITE},
    {"word": "drapeau à pois", "key_id": 22, "drawing": FLAG},
]
NDJSON = "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in RECORDS)
CSV = f'key_id,drawing,word\n11,"{KITE}",kite\n22,"{FLAG}",drapeau à pois\n'


@pytest.fixture
def read(tmp_path):
    def run(name, contents):
        (tmp_path / name).write_bytes(contents.encode() if isinstance(contents, str) else contents)
        return sketchzoo.read(tmp_path / name)

    return run


def saved(save, *arguments, **arrays):
    file = io.BytesIO()
    save(file, *arguments, **arrays)
    return file.getvalue()


def round_trip(batches, suffix):
    file = io.BytesIO()
    writer_for(suffix)(batches, file)
    return sketchzoo.read(file.getvalue())


@st.composite
def sketches(draw):
    counts = draw(st.lists(st.integers(1, 3), min_size=1, max_size=3))
    lengths = draw(st.lists(st.integers(1, 4), min_size=sum(counts), max_size=sum(counts)))

    def values(element, *shape):
        size = int(np.prod(shape))
        return np.reshape(draw(st.lists(element, min_size=size, max_size=size)), shape)

    real = st.floats(width=32, allow_nan=False, allow_infinity=False)
    text = st.lists(st.text(max_size=4), min_size=len(counts), max_size=len(counts))
    fields = {
        "time": values(st.integers(0, 3) | st.integers(0, 2**42), sum(lengths)) / 2,
        "pressure": values(st.floats(0, 1, width=32), sum(lengths)),
        "part": values(st.integers(-1, 999), sum(lengths)),
        "color": values(st.integers(0, 255), len(lengths), 3),
        "width": values(real | st.just(np.nan), len(lengths)),
        "label": draw(text),
        "key": draw(text),
        "canvas": values(real, len(counts), 2),
    }
    kept = {name: value for name, value in fields.items() if draw(st.booleans())}
    return StrokeSeq.from_lengths(values(real, sum(lengths), 2), lengths, counts, **kept)


@pytest.mark.parametrize("suffix", [".ndjson", ".parquet"])
@given(first=sketches(), second=sketches())
def test_every_field_survives_even_if_batches_differ_in_fields(suffix, first, second):
    assert round_trip([first, second], suffix) == first + second


def test_times_with_an_exponent_are_exact():
    times = 1e11 + np.arange(200) * 987_654_321.5
    sketch = StrokeSeq.from_lists([[np.zeros((200, 2))]], time=times)
    assert round_trip([sketch], ".ndjson") == sketch


@pytest.mark.parametrize("name, text", [("a.ndjson", NDJSON), ("a.csv", CSV)], ids=["json", "csv"])
@pytest.mark.parametrize(
    "change",
    [
        lambda text: text,
        lambda text: "\ufeff" + text,
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: "\n" + text.replace("\n", "\n \n\n"),
        str.rstrip,
    ],
)
def test_the_way_text_is_saved_changes_nothing(read, name, text, change):
    assert read(name, change(text)) == BOTH


@pytest.mark.parametrize(
    "text",
    [
        f"key_id;drawing;word\n11;{KITE};kite\n;;\n22;{FLAG};drapeau à pois\n",
        f'sep=;\n"Key_ID";"Drawing";"Word"\n11;"{KITE}";kite\n22;"{FLAG}";drapeau à pois',
        f"drawing\tword\tkey_id\n{KITE}\tkite\t11\n{FLAG}\tdrapeau à pois\t22\n",
        "My drawings,,\n" + CSV,
    ],
    ids=["semicolons", "excel", "tabs", "title"],
)
def test_csv_as_spreadsheets_save_it(read, text):
    assert read("a.csv", text) == BOTH


@pytest.mark.parametrize("text", [NDJSON, json.dumps(RECORDS), json.dumps(RECORDS, indent=2)])
def test_records_in_a_json_file(read, text):
    assert read("a.json", text) == BOTH


@given(st.lists(st.floats(-1e30, 1e30) | st.integers(-(10**20), 10**20), min_size=1, max_size=9))
def test_the_scanner_reads_numbers_as_json_does(numbers):
    found = drawings.parse([json.dumps([[numbers, numbers[::-1]]]).encode()])
    expected = np.array([numbers, numbers[::-1]], np.float32).T
    np.testing.assert_allclose(found.points, expected, rtol=2e-7, atol=1e-40)


def test_the_scanner_is_the_same_compiled_or_not(monkeypatch):
    texts = [json.dumps(KITE).encode(), b"[[[-1.5e1,2E+0],[0.25,3e-1],[0,null]],[],[[],[]]]"]
    results = []
    for choose in (lambda function, _: function, lambda function, _: common._compiled(function)):
        monkeypatch.setattr(drawings, "scanner", choose)
        results.append(drawings.parse(texts))
    assert results[0] == results[1]
    np.testing.assert_allclose(results[0][1].points, [[-15, 0.25], [2, 0.3]])


@pytest.mark.parametrize(
    "thirds, field",
    [
        ([[0, 16, 33, 33, 50], [90, 99, 120]], "time"),
        ([[0, 1, 2, 3, 4], [5, 6, 7]], "time"),
        ([[0, 0, 0, 0, 0], [700, 700, 700]], "time"),
        ([[0, 0, 0, 0, 0], [1, 1, 1]], "part"),
        ([[3, 3, 3, 1, 1], [0, 0, 0]], "part"),
    ],
)
def test_a_third_row_is_time_or_parts(read, thirds, field):
    drawing = [[*stroke, third] for stroke, third in zip(KITE, thirds, strict=True)]
    found = read("a.ndjson", json.dumps({"drawing": drawing}))
    assert found == BOTH[0].replace(label=None, key=None, **{field: np.concatenate(thirds)})


@pytest.mark.parametrize(
    "line, problem",
    [
        ('{"drawing": []}', "empty"),
        ('{"drawing": [[[1, 2], [3]]]}', "rows of one length"),
        ('{"drawing": [[1, 2], [3, 4]]}', "list of strokes"),
        ('{"drawing": "cat"}', "list of strokes"),
        ('{"drawing": [[[1, NaN], [3, 4]]]}', "not finite"),
        ('{"drawing": [[[1, null], [3, 4]]]}', "not finite"),
        ('{"drawing": [[[1, 1e99], [3, 4]]]}', "not finite"),
        ('{"drawing": [[[1, 2], [3', "truncated"),
        ('{"word": "cat"}', "drawing"),
        ('{"drawing": [[[1], [3]]], "sketchzoo": {"version": 2}}', "upgrade"),
        ('{"drawing": [[[1], [3]]], "sketchzoo": {"version": 1, "part": [1, 2]}}', "part"),
    ],
)
def test_a_bad_line_is_named_however_far_in(read, monkeypatch, line, problem):
    monkeypatch.setattr(common, "BLOCK_BYTES", 500)
    with pytest.raises(InputError, match=rf"bad\.ndjson, record 21: .*{problem}"):
        read("bad.ndjson", NDJSON * 10 + "\n" + line)


def packed(drawing, key):
    strokes = (struct.pack("<H", len(xs)) + bytes(xs) + bytes(ys) for xs, ys in drawing)
    return struct.pack("<Q2sbIH", key, b"", 1, 0, len(drawing)) + b"".join(strokes)


def test_bin_has_googles_layout(read, tmp_path, monkeypatch):
    monkeypatch.setattr(quickdraw_bin, "BLOCK_BYTES", 7)
    data = packed(KITE, 11) + packed(FLAG, 22)
    assert read("full_binary_hot dog.bin", data) == BOTH.replace(label=["hot dog"] * 2)
    BOTH.save(tmp_path / "out.bin")
    assert (tmp_path / "out.bin").read_bytes() == data
    with pytest.raises(InputError, match=r"record 2: .*truncated"):
        read("cut.bin", data[:-1])


@pytest.mark.parametrize("x", [-1, 256, 0.5])
def test_bin_refuses_what_it_cannot_hold(tmp_path, x):
    (path := tmp_path / "a.bin").write_bytes(b"before")
    with pytest.raises(InputError, match=r"record 3: .*preset"):
        (BOTH + StrokeSeq.from_lists([[[(x, 1)]]])).save(path)
    assert [*tmp_path.iterdir()] == [path] and path.read_bytes() == b"before"


def test_losing_labels_is_said(tmp_path, caplog):
    BOTH.save(tmp_path / "a.npz")
    assert "2 classes are mixed" in caplog.text


@pytest.mark.parametrize("scale, dtype", [(1, np.int16), (0.5, np.float32), (1000, np.float32)])
def test_npz_is_what_sketch_rnn_loads(tmp_path, scale, dtype):
    ours = BOTH.replace(points=BOTH.points * scale, key=["11", "test/0"])
    ours.save(tmp_path / "toy.npz")
    with np.load(tmp_path / "toy.npz", allow_pickle=True, encoding="latin1") as archive:
        assert [len(archive[split]) for split in ("train", "valid", "test")] == [1, 0, 1]
        assert archive["test"][0].dtype == dtype
        assert (archive["test"][0] == ours.to_stroke3()[1]).all()
    expected = ours.replace(label=["toy"] * 2, key=["train/0", "test/0"])
    assert sketchzoo.read(tmp_path / "toy.npz") == expected


def archive_of(pickled):
    header = {"descr": "|O", "fortran_order": False, "shape": (2,)}
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("train.npy", saved(np.lib.format.write_array_header_1_0, header) + pickled)
    return file.getvalue()


@pytest.mark.parametrize("protocol", [2, 3, 4])
def test_npz_in_each_pickle_protocol(read, protocol):
    arrays = np.fromiter((rows.astype(">i2") for rows in BOTH.to_stroke3()), object)
    assert read("a.npz", archive_of(pickle.dumps(arrays, protocol))).to_lists() == BOTH.to_lists()


def test_a_pickle_runs_nothing(read, tmp_path):
    class Trap:
        def __reduce__(self):
            return os.mkdir, (str(tmp_path / "ran"),)

    with pytest.raises(InputError, match="mkdir"):
        read("a.npz", archive_of(pickle.dumps(Trap())))
    assert not (tmp_path / "ran").exists()


def test_bitmaps_in_any_usual_form(read, tmp_path):
    ink = np.zeros((2, 28, 28), np.uint8)
    ink[0, 5:20, 9], ink[1, 3, 4:25] = 255, 51
    expected = Raster(ink[:, None] / np.float32(255), label=["bar"] * 2)
    flat = ink.reshape(2, 784)
    for array in (flat, ink, ink[..., None], 255 - ink, flat / 255, np.asfortranarray(flat)):
        np.testing.assert_allclose(
            read("bar.npy", saved(np.save, array)).pixels, expected.pixels, atol=1e-6
        )
    expected.save(tmp_path / "bar.npy")
    assert (np.load(tmp_path / "bar.npy") == flat).all()
    assert sketchzoo.read(tmp_path / "bar.npy") == expected
    with pytest.raises(InputError, match="truncated"):
        read("cut.npy", saved(np.save, flat)[:-1])
    with pytest.raises(InputError, match=r"record 2: .*no ink"):
        read("blank.npy", saved(np.save, flat * [[1], [0]]))


@pytest.mark.parametrize("drawings", [[KITE, FLAG], [str(KITE), str(FLAG)]], ids=["lists", "text"])
def test_parquet_of_quickdraw_records(read, drawings):
    table = pa.table({"word": [*BOTH.label], "key_id": [11, 22], "drawing": drawings})
    assert read("a.parquet", saved(lambda file: pq.write_table(table, file))) == BOTH


def test_parquet_from_a_later_version_is_refused(read, tmp_path):
    BOTH.save(path := tmp_path / "a.parquet")
    pq.write_table(pq.read_table(path).replace_schema_metadata({"sketchzoo.version": "2"}), path)
    with pytest.raises(InputError, match="upgrade"):
        sketchzoo.read(path)


@pytest.mark.parametrize("suffix", [".ndjson", ".bin", ".npz", ".parquet"])
def test_every_stroke_format_can_be_gzipped(tmp_path, suffix):
    BOTH.save(path := tmp_path / f"a{suffix}.GZ")
    assert gzip.decompress(path.read_bytes())
    assert sketchzoo.read(path).to_lists() == BOTH.to_lists()


def test_signature_pads(read):
    dot = {"penColor": "black", "points": [{"x": 1, "y": 2, "time": 1.7e12, "pressure": 0.5}]}
    found = read("a.json", json.dumps([dot, dot]))
    assert found == StrokeSeq.from_lists([[[(1, 2)]] * 2], time=[1.7e12] * 2, pressure=[0.5] * 2)
    segments = [(0, 0, 5, 5), (5, 5, 9, 2), (20, 20, 21, 25)]
    found = read(
        "b.json",
        json.dumps([dict(zip(["mx", "my", "lx", "ly"], s, strict=True)) for s in segments]),
    )
    assert found.to_lists() == [[[[0, 0], [5, 5], [9, 2]], [[20, 20], [21, 25]]]]


def test_writing_says_what_is_wrong(tmp_path):
    with pytest.raises(InputError, match="no option 'size'"):
        BOTH.save(tmp_path / "a.ndjson", size=3)
    with pytest.raises(InputError, match=r"\.ndjson"):
        BOTH.save(tmp_path / "a.doc")
    with pytest.raises(InputError, match="no sketches"):
        write([BOTH[:0]], tmp_path / "a.ndjson")
    assert not any(tmp_path.iterdir())


def test_real_files_agree(shared):
    wild = shared / "wild"
    cats = sketchzoo.read(wild / "quickdraw_simplified_cat.ndjson")
    assert sketchzoo.read(wild / "derived_kaggle_cat.csv") == cats
    assert sketchzoo.read(wild / "derived_quickdraw_cat.bin").replace(label=cats.label) == cats
    raw = sketchzoo.read(wild / "quickdraw_raw_cat.ndjson")
    assert raw.time is not None and raw.part is None and (raw.key == cats.key).all()
    planes = sketchzoo.read(wild / "spg256_airplane_parts.ndjson")
    assert planes.time is None and planes.part.min() == 0
    sheep = wild / "sketchrnn_sheep_valid_test.npz"
    with np.load(sheep, allow_pickle=True, encoding="latin1") as archive:
        expected = StrokeSeq.from_stroke3([*archive["valid"], *archive["test"]])
    assert sketchzoo.read(sheep).replace(label=None, key=None) == expected
