import json
from pathlib import Path

import pytest

from sketchzoo import InputError, Raster, StrokeSeq
from sketchzoo.datasets import detect, load
from sketchzoo_datasets import sketchy

SPLITS = ("train", "val", "test")


def test_tu_berlin(tmp_path, make):
    for name, first in (("ant", 1), ("train", 81)):
        for number in range(first, first + 4):
            make.picture(tmp_path / f"png/{name}/{number}.png")
            make.svg(tmp_path / f"svg/{name}/{number}.svg")
    assert detect(tmp_path) == detect(tmp_path / "svg") == "tu-berlin"
    assert [len(load("tu-berlin", tmp_path, split)) for split in SPLITS] == [4, 2, 2]
    assert isinstance(load("tu-berlin", tmp_path).sketches, Raster)
    strokes = load("tu-berlin", tmp_path, "test", format="svg").sketches
    assert isinstance(strokes, StrokeSeq) and list(strokes.label) == ["ant", "train"]
    make.picture(tmp_path / "png/bee/1.png")
    assert detect(tmp_path / "png") == "folder"


@pytest.fixture
def photographed(tmp_path, make):
    for name in ("bat", "cow"):
        for photo in range(16):
            make.file(tmp_path / f"256x256/photo/tx_000100000000/{name}/n01_{photo}.jpg", "")
            for k in (1, 2) if photo else ():
                make.file(
                    tmp_path / f"256x256/sketch/tx_000100000000/{name}/n01_{photo}-{k}.png", ""
                )
    make.file(tmp_path / "info/testset.txt", "bat/n01_0.jpg\r\nbat/n01_1.jpg\r\ncow/n01_2.jpg\r\n")
    return tmp_path


def test_sketchy_is_split_by_photo(photographed):
    assert detect(photographed) == detect(photographed / "256x256") == "sketchy"
    splits = [load("sketchy", photographed / "256x256", split) for split in SPLITS]
    photos = [{*data.extras["photo"]} for data in splits]
    assert all(photos) and sum(map(len, photos)) == len(set.union(*photos)) == 30
    assert all(Path(photo).is_file() for photo in set.union(*photos))
    assert [Path(photo).stem for photo in splits[2].extras["photo"]] == ["n01_1"] * 2 + [
        "n01_2"
    ] * 2
    assert [photo.stem for photo in sketchy.photos(photographed)] == ["n01_0", "n01_1", "n01_2"]


def test_sketchy_zero_shot(photographed, make):
    with pytest.raises(InputError, match=r"unseen-1\.txt"):
        load("sketchy", photographed, unseen=1)
    make.file(photographed / "unseen-1.txt", "cow\n")
    assert load("sketchy", photographed, unseen=1).classes == ("bat",)
    test = load("sketchy", photographed, "test", unseen=["cow"])
    assert (test.split, test.classes, len(test)) == ("test-unseen", ("cow",), 30)


def test_qmul_pairs_and_triplets_stay_within_their_split(tmp_path, make):
    annotation = {}
    for part, numbers in (("train", range(1, 54)), ("test", range(54, 56))):
        for number in numbers:
            make.file(tmp_path / f"shoes/{part}/sketches/{number}.png", "")
            make.file(tmp_path / f"shoes/{part}/images/{number}.jpg", "")
        annotation[part] = {
            "images": [f"{number}.jpg" for number in numbers],
            "sketches": [f"{number}.png" for number in numbers],
            "triplets": [[[1, 0], [0, len(numbers) - 1]]] * len(numbers),
        }
    make.file(tmp_path / "shoes/annotation/shoes_annotation.json", json.dumps(annotation))
    assert detect(tmp_path) == detect(tmp_path / "shoes") == "qmul"
    train, val, test = (load("qmul", tmp_path, split) for split in SPLITS)
    assert [Path(photo).name for photo in train.extras["photo"]] == ["1.jpg", "2.jpg", "3.jpg"]
    assert (len(val), len(test), len(load("qmul", tmp_path, "train+val"))) == (50, 2, 53)
    ((nearer, farther),) = train[2].extras["triplets"][0]
    assert (Path(nearer).name, Path(farther).name) == ("2.jpg", "1.jpg")


def test_spg_as_published(tmp_path, make):
    rows = [[[n % 256, n // 256, 0, 1], [1, 1, 1, 1], [2, 0, 1, 0]] for n in range(702)]
    make.file(tmp_path / "Perceptual Grouping/ice_cream.ndjson", json.dumps({"train_data": rows}))
    make.file(tmp_path / "Group ID/ice-cream.txt", "cone\n\nscoop\n")
    assert [len(load(detect(tmp_path), tmp_path, split)) for split in SPLITS] == [650, 50, 2]
    data = load("spg", tmp_path, "test")
    assert make.numbers(data) == [700, 701] and data[0].sketches.part.tolist() == [1, 1, 0]
    assert data.extras["parts"].tolist() == [("cone", "scoop")] * 2


def test_spg_resampled_has_parts_where_others_have_times(tmp_path, make):
    for split in ("train", "valid"):
        make.file(tmp_path / f"pig_{split}.ndjson.gz", '{"drawing":[[[1,2],[3,4],[1,0]]]}\n')
    make.file(tmp_path / "pig.txt", "ear\ntail")
    sketches = load(detect(tmp_path), tmp_path, "val").sketches
    assert sketches == StrokeSeq.from_lists([[[(1, 3), (2, 4)]]], part=[1, 0], label=["pig"])


@pytest.mark.parametrize("name", ["tu-berlin", "sketchy", "qmul", "spg"])
def test_mistakes_are_named(tmp_path, name):
    with pytest.raises(InputError, match="this is not"):
        load(name, tmp_path)
    with pytest.raises(InputError, match="one of: train, val"):
        load(name, tmp_path, "dev")
    with pytest.raises(InputError, match="give root"):
        load(name)


@pytest.mark.parametrize(
    ("name", "count", "classes"),
    [
        *[("quickdraw", 34_080, 345), ("tu-berlin", 800, 40), ("sketchy", 726, 125)],
        *[("qmul", 212, 2), ("spg", 2000, 20)],
    ],
)
def test_real_copies(shared, name, count, classes):
    data = load(detect(shared / name), shared / name, "test")
    assert (data.origin.name, len(data), len(data.classes)) == (name, count, classes)
    assert data[-1].sketches.label[0] == data.classes[-1]
