import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote

import numpy as np
import pytest

from sketchzoo import InputError, Raster, SketchzooError, StrokeSeq
from sketchzoo.datasets import detect, load


@pytest.fixture
def cut(tmp_path, make):
    for name in ("cat", "The Moon", "train"):
        make.bin(tmp_path / "train" / f"{name}.bin.gz", range(6))
        make.bin(tmp_path / "val" / f"{name}.bin", range(6, 8))
    make.ndjson(tmp_path / "test/cat.ndjson", [8], countrycode="NZ")
    make.ndjson(tmp_path / "test-raw.ndjson.gz", [9, 10], ["train", "cat"], countrycode="NZ")
    return tmp_path


def test_all_splits_number_the_classes_alike(cut, make):
    assert detect(cut) == "quickdraw"
    expected = {"val": [0, 0, 1, 1, 2, 2], "test": [1], "test-raw": [2, 1]}
    for split, targets in expected.items():
        data = load("quickdraw", cut, split)
        assert (data.split, data.classes) == (split, ("The Moon", "cat", "train"))
        assert data.targets.tolist() == targets
    assert data.origin.license == "cc-by-4.0"


@pytest.mark.parametrize(
    ("path", "split", "count"), [("val", "val", 6), ("test-raw.ndjson.gz", "test-raw", 2)]
)
def test_a_split_given_as_the_root_is_used_whole(cut, path, split, count):
    data = load(detect(cut / path), cut / path, "test")
    assert (data.origin.name, data.split, len(data)) == ("quickdraw", split, count)


def test_classes_and_per_class(cut, make):
    data = load("quickdraw", cut, classes=["train", "cat"], per_class=2)
    assert list(data.sketches.label) == ["cat", "cat", "train", "train"]
    assert (data.targets.tolist(), make.numbers(data)) == ([0, 0, 1, 1], [0, 1, 0, 1])


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"split": "dev"}, "one of: test, test-raw, train, val"),
        ({"classes": ["cta", "cat"]}, "did you mean 'cat'"),
        ({"classes": []}, "list of class names"),
        ({"per_class": 0}, "from 1 up"),
        ({"limit": 3}, "options are: classes, per_class"),
    ],
)
def test_mistakes_are_named(cut, options, message):
    with pytest.raises(SketchzooError, match=message):
        load("quickdraw", cut, **options)


def test_flat_splits_are_disjoint_and_stay_put_as_files_grow(tmp_path, make):
    found = []
    for count in (25, 60):
        make.bin(tmp_path / "full_binary_train.bin", range(count))
        make.ndjson(tmp_path / "full_simplified_train.ndjson", range(count))
        make.ndjson(tmp_path / "full_simplified_ice cream.ndjson", range(100, 100 + count))
        splits = [load(detect(tmp_path), tmp_path, split) for split in ("train", "val", "test")]
        found.append([make.numbers(data) for data in splits])
        assert sorted(np.concatenate(found[-1])) == [*range(count), *range(100, 100 + count)]
    assert all(set(before) < set(after) for before, after in zip(*found, strict=True))
    assert splits[2].classes == ("ice cream", "train")
    assert splits[2].split == "test (every tenth drawing)"


def test_sketch_rnn_files_keep_their_own_splits(tmp_path, make):
    keys = ["train/0", "train/1", "valid/0", "test/0"]
    sketches = StrokeSeq.from_lists([[[(n, 0), (9, 9)]] for n in range(4)], key=keys)
    sketches.save(tmp_path / "sketchrnn_cat.full.npz")
    splits = [load(detect(tmp_path), tmp_path, split) for split in ("train", "val", "test")]
    assert [make.numbers(data) for data in splits] == [[0, 1], [2], [3]]
    assert (splits[2].split, splits[2].classes) == ("test", ("cat",))


def test_bitmaps(tmp_path):
    bitmaps = np.zeros((1500, 784), np.uint8)
    bitmaps[:, 400] = np.arange(1500) % 250 + 5
    np.save(tmp_path / "full_numpy_bitmap_cat.npy", bitmaps)
    sketches = load(detect(tmp_path), tmp_path, "val", per_class=2).sketches
    assert isinstance(sketches, Raster)
    np.testing.assert_allclose(sketches.pixels.reshape(2, -1) * 255, bitmaps[[8, 18]], rtol=1e-6)


def test_your_own_drawings_are_not_credited_to_google(tmp_path, make):
    make.ndjson(tmp_path / "flat/cat.ndjson", range(3))
    make.ndjson(tmp_path / "cut/train/cat.ndjson", range(3))
    assert detect(tmp_path / "flat") == detect(tmp_path / "cut") == "folder"


class Bucket(BaseHTTPRequestHandler):
    def do_GET(self):
        server = self.server
        body = server.files.get(unquote(self.path[1:]))
        start, last = map(int, self.headers["Range"].removeprefix("bytes=").split("-"))
        server.starts.append(start)
        if body is None or start >= len(body):
            return self.send_error(404 if body is None else 416)
        part = body[start : last + 1] if server.ranges else body
        self.send_response(206 if server.ranges else 200)
        self.send_header("Content-Range", f"bytes {start}-{start + len(part) - 1}/{len(body)}")
        self.send_header("Content-Length", str(len(part)))
        self.end_headers()
        server.sent += len(part[: server.cut])
        return self.wfile.write(part[: server.cut])

    def log_message(self, *_):
        pass


@pytest.fixture
def bucket(make, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with ThreadingHTTPServer(("127.0.0.1", 0), Bucket) as server:
        server.files = {"ice cream.bin": make.records(range(2000)), "page.bin": b"<html>" * 50}
        server.starts, server.sent, server.cut, server.ranges = [], 0, None, True
        url = f"http://127.0.0.1:{server.server_port}/"
        server.load = lambda classes="ice cream", **more: load(
            "quickdraw", classes=classes, url=url, **more
        )
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


def test_only_the_bytes_that_the_count_needs_are_fetched_and_only_once(bucket, make):
    each = len(make.records([0]))
    first = make.numbers(bucket.load(per_class=80))
    assert len(first) == 80 and bucket.sent <= 98 * each + 1024
    assert make.numbers(bucket.load(per_class=400))[:80] == first
    assert bucket.sent <= 498 * each + 2048
    bucket.files.clear()
    assert make.numbers(bucket.load(split="test", per_class=3)) == [9, 19, 29]


@pytest.mark.parametrize("ranges", [True, False])
def test_a_whole_class_is_not_asked_for_again(bucket, make, ranges):
    bucket.ranges = ranges
    bucket.load(per_class=30)
    assert make.numbers(bucket.load(split="all")) == [*range(2000)]
    bucket.files.clear()
    assert len(bucket.load(per_class=9999)) == 1600


def test_a_broken_download_resumes(bucket, make):
    bucket.cut = 1000
    with pytest.raises(InputError, match="run it again"):
        bucket.load(per_class=100)
    bucket.cut = None
    assert make.numbers(bucket.load(split="all", per_class=100)) == [*range(100)]
    assert 900 < bucket.starts[1] <= 1000


@pytest.mark.parametrize(
    ("classes", "message"),
    [("unicorn", "404.*spelling"), ("page", "other than"), ("a/b", "a name"), (None, "needs root")],
)
def test_download_mistakes(bucket, classes, message):
    with pytest.raises(InputError, match=message):
        bucket.load(classes, per_class=5)
