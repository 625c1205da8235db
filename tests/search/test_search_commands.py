import shutil

import pytest
from PIL import Image


@pytest.fixture
def indexed(cli, matcher, album, tmp_path):
    model, out = matcher.save_pretrained(tmp_path / "model"), tmp_path / "album.index"
    assert cli("index", album, "--model", model, "--out", out).code == 0
    shutil.rmtree(model)
    return out


def test_two_commands_give_a_sheet(cli, indexed, examples, album, tmp_path):
    sheet, query = tmp_path / "sheet.png", examples / "house.svg"
    [row] = cli("search", indexed, query, "--top-k", 3, "--json", "--out", sheet).rows
    assert row.keys() == {"source", "index", "matches", "records", "scores"}
    assert len(row["matches"]) == 3 and row["matches"][0] in cli("search", indexed, query).out
    whole = Image.open(sheet).size
    shutil.rmtree(album)
    assert cli("search", indexed, query, "--top-k", 3, "--out", sheet).code == 0
    assert Image.open(sheet).size == whole


def test_a_bad_photo_is_named_and_the_rest_are_saved(cli, indexed, album, tmp_path):
    more = tmp_path / "more"
    more.mkdir()
    (more / "broken.jpg").write_text("not a photo")
    shutil.copy(next(album.glob("*/*")), more / "fine.png")
    outcome = cli("index", more, "--add", "--out", indexed)
    assert outcome.code == 2 and "broken.jpg" in outcome.err
    assert "saved 1 item" in cli("index", "--remove", album, "--out", indexed).err


def test_a_sheet_never_replaces_an_indexed_photo(cli, indexed, examples, album):
    photo = next(album.glob("*/*"))
    before = photo.read_bytes()
    assert cli("search", indexed, examples / "cat.svg", "--out", photo).code == 2
    assert photo.read_bytes() == before


def test_duet_finds_a_duplicate(cli, examples, tmp_path):
    out, copy = tmp_path / "drawings.index", tmp_path / "copy.png"
    cli("index", *examples.glob("*.svg"), "--model", "duet-tiny", "--out", out)
    cli("convert", examples / "fish.svg", copy)
    [row] = cli("search", out, copy, "--json").rows
    assert row["matches"][0] == str(examples / "fish.svg")
