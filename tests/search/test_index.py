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


def test_a_folder_is_brought_up_to_date(matcher, album, tmp_path):
    Index.build(album, matcher).save(tmp_path / "saved")
    index, old = Index.open(tmp_path / "saved"), next(album.glob("*/*"))
    assert index.add(album) == 0
    old.rename(album / "renamed.png")
    assert index.add(album) == 1
    assert sorted(index.sources) == sorted(map(str, album.rglob("*.png")))
    assert len(index) == len(index.sources)


def test_a_file_that_breaks_halfway_keeps_its_old_items(small, tmp_path, monkeypatch):
    monkeypatch.setattr(codes, "EXACT_UP_TO", 6000)
    line, errors = '{"drawing": [[[0, 9], [0, 9]]], "note": "%s"}\n' % ("x" * 900), []
    files = tmp_path / "long.ndjson", tmp_path / "short.ndjson"
    files[0].write_text(line * 5000)
    index = Index.build(files[0], small("sketch-gan"))
    files[0].write_text(line * 4000 + '{"drawing": []}')
    shapes(1).sketches.save(files[1])
    assert index.add(files, on_error=errors.append) == 4
    assert len(index) == 5004 and "record 4001" in str(errors[0])
    assert index.search(files[1], top_k=1).records.ravel().tolist() == [0, 1, 2, 3]
    files[0].write_text(line * 4000)
    assert index.add(files) == 4000 and index.exact


def test_paths_keep_their_names_in_any_collection(matcher, album, tmp_path):
    files, errors = sorted(album.glob("*/*")), []
    (tmp_path / "empty").mkdir()
    for given in ({*files}, [files[:2], [*files[2:], tmp_path / "empty"]]):
        index = Index.build(given, matcher, on_error=errors.append)
        assert sorted(index.sources) == [*map(str, files)]
    assert "holds no photos" in str(errors[0])
    assert index.remove([]) == 0 and index.remove({files[0]}) == 1
    for wrong in ("", None):
        with pytest.raises(InputError, match="expected the path"):
            index.remove(wrong)
    with pytest.raises(InputError, match="got StrokeSeq"):
        index.add(shapes(1).sketches)


def test_a_finetuned_hasher_has_a_code_for_each_new_class():
    data = shapes(8)
    tuned = sketchzoo.finetune("sketchmate", data, epochs=6, progress=False)
    assert sketchzoo.evaluate(tuned, data, progress=False)[0].value > 0.9
