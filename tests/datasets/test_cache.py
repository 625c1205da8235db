import pickle
import subprocess
import sys

import numpy as np
import pytest

from sketchzoo import InputError, Raster, StrokeSeq
from sketchzoo.datasets import load
from sketchzoo_datasets import cache, collecting


@pytest.fixture
def root(tmp_path, make, monkeypatch):
    monkeypatch.setattr(collecting, "CACHED_FROM_BYTES", 0)
    return make.bin(tmp_path / "cat.bin", range(4)).parent


def stored(cache_folder):
    return {path: path.stat().st_ino for path in cache_folder.glob("datasets/*.arrow")}


@pytest.mark.parametrize("on_disk", [True, False])
def test_every_field_comes_back_though_only_some_pieces_have_it(tmp_path, on_disk):
    plain = StrokeSeq.from_lists([[[(0, 0), (255, 3)]], [[(1, 1)], [(2, 2)]]])
    rich = StrokeSeq.from_lists(
        [[[(0.5, -1), (1e6, 3)]]],
        time=[0, 9],
        pressure=[0.5, 1],
        part=[2, -1],
        color=[(1, 2, 3)],
        width=[2.5],
        key=["ключ"],
        canvas=[(4, 5)],
    )
    pieces = [(0, plain), (0, rich), (1, plain)]
    table = cache.build(pieces, [tmp_path] * 2, tmp_path if on_disk else None)
    rows = np.array([4, 2, 2, 0])
    assert table.take(rows) == (plain + rich + plain)[rows]
    assert table.counts.tolist() == [3, 2]
    assert len(table.take(rows[:0])) == 0


def test_shades_that_fit_no_byte_are_kept(tmp_path):
    coarse, fine = Raster(np.ones((1, 1, 2, 3))), Raster(np.full((1, 1, 2, 3), 0.123))
    table = cache.build([(0, coarse), (0, fine)], [tmp_path], tmp_path)
    assert table.take(np.arange(2)) == coarse + fine
    with pytest.raises(InputError, match="got strokes; expected pictures"):
        cache.build([(0, fine), (0, StrokeSeq.from_lists([[[(0, 0)]]]))], [tmp_path])


def test_it_is_reused_until_a_file_or_the_version_changes(root, make, cache_folder, monkeypatch):
    old = load("folder", root)
    first = stored(cache_folder)
    assert load("folder", root).sketches == old.sketches
    assert len(first) == 1 and stored(cache_folder) == first
    make.bin(root / "cat.bin", range(7, 10))
    new = load("folder", root)
    assert make.numbers(new) == [7, 8, 9] and make.numbers(old) == [0, 1, 2, 3]
    second = stored(cache_folder)
    monkeypatch.setattr(cache, "VERSION", cache.VERSION + 1)
    assert pickle.loads(pickle.dumps(load("folder", root))).sketches == new.sketches
    assert second.keys() == first.keys() and stored(cache_folder) != second


def test_a_damaged_cache_is_rebuilt(root, make, cache_folder):
    load("folder", root)
    (path,) = stored(cache_folder)
    path.write_bytes(path.read_bytes()[:100])
    assert make.numbers(load("folder", root)) == [0, 1, 2, 3]


def test_a_failed_build_names_the_file_and_leaves_nothing(root, make, cache_folder):
    make.file(root / "dog.bin", make.records(range(3))[:-5])
    with pytest.raises(InputError, match=r"dog\.bin.*truncated"):
        load("folder", root)
    assert {path.suffix for path in cache_folder.glob("datasets/*")} <= {".lock"}


def test_a_cache_that_cannot_be_written_is_explained(root, monkeypatch):
    monkeypatch.setenv("SKETCHZOO_CACHE", str(root / "cat.bin"))
    with pytest.raises(InputError, match="set SKETCHZOO_CACHE"):
        load("folder", root)


def test_two_processes_share_one_cache(tmp_path, make, cache_folder):
    make.bin(tmp_path / "cat.bin", range(20_000))
    code = (
        "import sys, sketchzoo; print(len(sketchzoo.datasets.load('folder', sys.argv[1]).sketches))"
    )
    runs = [subprocess.Popen([sys.executable, "-c", code, tmp_path], stdout=-1) for _ in range(2)]
    assert [int(run.communicate()[0]) for run in runs] == [18_000, 18_000]
    assert len(stored(cache_folder)) == 1
