import pytest

from sketchzoo import InputError, Raster, StrokeSeq
from sketchzoo.datasets import detect, load


def test_folders_and_files_of_every_kind(tmp_path, make):
    make.picture(tmp_path / "cafe\u0301/1.PNG")
    make.picture(tmp_path / "train/1.jpg", 48)
    make.svg(tmp_path / "train/2.svg")
    make.ndjson(tmp_path / "dog.ndjson.gz", [1, 2], ["puppy", "puppy"])
    make.file(tmp_path / "notes.json", '{"by": "me"}')
    make.file(tmp_path / "train/._1.jpg", "")
    (tmp_path / "unused").mkdir()
    data = load(detect(tmp_path), tmp_path)
    assert (data.origin.name, data.origin.license) == (tmp_path.name, None)
    assert data.classes == ("caf\u00e9", "dog", "train")
    backwards = data[::-1]
    found = [(type(sketch), sketch.label[0]) for sketch in backwards.sketches]
    assert [name for _, name in found] == [data.classes[n] for n in backwards.targets]
    assert {*found} == {
        *[(Raster, "caf\u00e9"), (Raster, "train"), (StrokeSeq, "train"), (StrokeSeq, "dog")]
    }


def test_pictures_are_read_only_when_asked_for(tmp_path, make):
    make.picture(tmp_path / "a/good.png")
    make.file(tmp_path / "b/bad.png", "no picture")
    data = load("folder", tmp_path)
    assert len(data[0].sketches) == 1
    with pytest.raises(InputError, match=r"bad\.png"):
        _ = data.sketches


def test_without_splits_train_and_val_are_disjoint_and_test_says_all(tmp_path, make, caplog):
    make.ndjson(tmp_path / "few.ndjson", range(2))
    make.ndjson(tmp_path / "more.ndjson", range(10, 26))
    train, val = load("folder", tmp_path), load("folder", tmp_path, "val")
    assert make.numbers(val) == [14, 24] and val.classes == ("few", "more")
    assert sorted(make.numbers(train) + make.numbers(val)) == [0, 1, *range(10, 26)]
    assert not caplog.text
    test = load("folder", tmp_path, "test")
    assert (test.split, len(test)) == ("all", 18)
    assert "no test split" in caplog.text


def test_split_folders_lend_val_from_train_but_never_test(tmp_path, make):
    make.ndjson(tmp_path / "Train/cat/many.ndjson", range(6))
    assert make.numbers(load("folder", tmp_path, "val")) == [4]
    assert make.numbers(load("folder", tmp_path, "train")) == [0, 1, 2, 3, 5]
    with pytest.raises(InputError, match="one of: train, val"):
        load("folder", tmp_path, "test")
    make.ndjson(tmp_path / "validation/cat/many.ndjson", [7])
    assert make.numbers(load("folder", tmp_path, "val")) == [7]
    assert len(load("folder", tmp_path, "train")) == 6


def test_labelled_files(tmp_path, make):
    make.ndjson(tmp_path / "train.ndjson", range(3), "bab")
    make.ndjson(tmp_path / "test.ndjson", [3], "b")
    assert load("folder", tmp_path / "train.ndjson").targets.tolist() == [1, 0, 1]
    test = load("folder", tmp_path, "test")
    assert (test.classes, test.targets.tolist()) == (("a", "b"), [1])


def test_shards_are_not_taken_for_classes(tmp_path, make):
    make.ndjson(tmp_path / "part-0.ndjson", range(2), "ab")
    make.ndjson(tmp_path / "part-1.ndjson", range(2), "cb")
    assert load("folder", tmp_path).classes == ("a", "b", "c")


@pytest.mark.parametrize(
    ("files", "message"),
    [
        (["cat1.png", "cat2.png"], r"cat1\.png: the drawing has no class"),
        (["cat/1.png", "stray.png"], r"stray\.png: the drawing has no class"),
        (["cat/ann/1.png", "train/ann/1.png"], "a split or a class"),
        ([], "no drawings"),
    ],
)
def test_unclear_layouts_are_refused(tmp_path, make, files, message):
    for name in files:
        make.picture(tmp_path / name)
    with pytest.raises(InputError, match=message):
        load(detect(tmp_path), tmp_path)


def test_a_record_without_a_label_is_named(tmp_path, make):
    with pytest.raises(InputError, match="record 3: the drawing has no class"):
        load("folder", make.ndjson(tmp_path / "mine.ndjson", range(3), "ab"))
