import io
import shutil

import numpy as np
import pytest
import torch
from PIL import Image

import sketchzoo
from sketchzoo import Index, InputError
from sketchzoo.search import codes
from sketchzoo.testing import pictured, shapes


def test_a_sketch_finds_photos_of_its_class(matcher, album):
    data = pictured(3, seed=1)
    found = Index.build(album, matcher).search(data.sketches, top_k=3)
    right = [data.classes[t] in row[0] for t, row in zip(data.targets, found.matches, strict=True)]
    assert np.mean(right) > 0.8
    assert (np.diff(found.scores) <= 0).all()


def test_scores_are_the_cosines_of_the_models_vectors(matcher, album):
    index, query = Index.build(album, matcher), shapes(1).sketches[0]
    found = index.search(query, top_k=1000)
    assert sorted(found.matches[0]) == sorted(map(str, album.glob("*/*")))
    cosines = matcher.embed(query) @ matcher.embed(found.matches[0], "photo").T
    np.testing.assert_allclose(found.scores, cosines, atol=1e-4)


def test_an_unreadable_photo_is_reported_and_skipped(matcher, album, caplog):
    count = len([*album.glob("*/*")])
    (album / "empty.jpg").touch()
    (album / "cut.png").write_bytes(next(album.glob("*/*")).read_bytes()[:150])
    (album / "notes.txt").write_text("no photo")
    assert len(Index.build(album, matcher)) == count
    assert "empty.jpg" in caplog.text and "cut.png" in caplog.text and "notes" not in caplog.text


def test_a_photo_counts_as_it_is_shown(matcher, album):
    upright, turned, exif = Image.open(next(album.glob("*/*"))), io.BytesIO(), Image.Exif()
    exif[0x0112] = 6
    upright.rotate(90).save(turned, "PNG", exif=exif)
    same = [turned.getvalue(), upright.convert("RGBA"), np.asarray(upright)]
    assert (matcher.embed(same, "photo") @ matcher.embed(upright, "photo").T).min() > 0.999


def test_adding_a_file_again_replaces_it(matcher, album):
    index, (first, *_, last) = Index.build(album, matcher), sorted(album.glob("*/*"))
    count = len(index)
    shutil.copy(last, first)
    assert index.add(first) == 1 and len(index) == count
    found = index.search(shapes(1).sketches[0], top_k=count)
    scores = dict(zip(found.matches[0], found.scores[0], strict=True))
    assert scores[str(first)] == pytest.approx(scores[str(last)], abs=1e-4)


def test_a_call_that_fails_changes_nothing(matcher, album):
    def stop(error):
        raise error

    index, folder = Index.build(album, matcher), next(album.iterdir())
    before = index.sources
    with pytest.raises(InputError, match="not in the index"):
        index.remove([folder, str(folder)[:-1]])
    with pytest.raises(InputError, match=r"missing\.jpg"):
        index.add([folder, album / "missing.jpg"], on_error=stop)
    assert index.sources == before and len(index) == len(before)
    assert index.remove(folder) == 3
    assert not any(source.startswith(str(folder)) for source in index.sources)


def test_later_training_changes_no_answer(small):
    model, sketches = small("siamese-l1"), shapes(2).sketches
    index = Index.build(sketches, model)
    before = index.search(sketches).scores
    with torch.no_grad():
        for weight in model.parameters():
            weight.mul_(2)
    np.testing.assert_array_equal(index.search(sketches).scores, before)


@pytest.mark.parametrize("exact", [True, False])
@pytest.mark.parametrize("name", ["duet-tiny", "siamese-l1", "sketchmate"])
def test_each_sketch_finds_itself_through_every_change(small, name, exact, tmp_path, monkeypatch):
    monkeypatch.setattr(codes, "EXACT_UP_TO", 1000 if exact else 20)
    parts = [shapes(6, seed).sketches for seed in range(3)]
    files = [tmp_path / f"{number}.ndjson" for number in range(3)]
    for part, file in zip(parts, files, strict=True):
        part.save(file)
    index = Index.build(files[0], small(name))
    index.add(files[1:])
    index.remove(files[1])
    index.save(tmp_path / "saved")
    opened = Index.open(tmp_path / "saved", precision="float32")
    assert (opened.exact, len(opened)) == (exact, len(parts[0]) + len(parts[2]))

    found, again = (each.search(files[2], top_k=len(index)) for each in (index, opened))
    assert found.matches == again.matches and (found.records == again.records).all()
    itself = (np.array(found.matches) == str(files[2])) & (found.indices == found.records.T).T
    assert (itself.sum(axis=1) == 1).all()
    np.testing.assert_allclose(found.scores[itself], found.scores[:, 0], atol=0.01)
    assert index.search(files[2], top_k=3, rerank=True).scores.shape == (len(parts[2]), 3)


def test_shorter_codes_are_compared_by_their_bits(small):
    model, sketches = small("sketchmate"), shapes(2).sketches
    found = Index.build(sketches, model, bits=16).search(sketches[0], top_k=len(sketches))
    bits = np.unpackbits(model.hash(sketches, bits=16), axis=1)
    np.testing.assert_array_equal(found.scores[0], (bits == bits[0]).mean(1)[found.records[0]])


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda small: Index(small("duet-tiny"), "photo"), "embeds 'sketch'"),
        (lambda small: Index(small("duet-tiny"), bits=16), "does no hashing"),
        (lambda small: Index(small("sketchmate"), bits=40), "16, 24, 32, 64"),
        (lambda small: Index(small("duet-tiny")).search(shapes(1).sketches), "empty"),
        (lambda small: Index(small("duet-tiny")).search(shapes(1).sketches, 0), "top_k=0"),
    ],
)
def test_a_mistake_is_named(small, call, message):
    with pytest.raises(InputError, match=message):
        call(small)


def test_robustness_covers_searching(matcher):
    report = sketchzoo.robustness(matcher, pictured(3, seed=1), repeats=1, progress=False)
    plain, shifted, *_, turned = report.trials
    assert plain.metric == "mAP" and shifted.mean == pytest.approx(plain.mean, abs=0.01)
    assert turned.mean < plain.mean
