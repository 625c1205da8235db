"""Indexing encoded, textured clips, and finding a file and a time in them."""

import sys
import tracemalloc
from itertools import cycle, islice
from pathlib import Path

import numpy as np
import pytest

import sketchzoo
from sketchzoo import InputError, StrokeSeq
from sketchzoo_sbvr.clips import Clip
from sketchzoo_sbvr.decoding import Video, frames_of
from sketchzoo_sbvr.pages import PageInput

filming = pytest.importorskip("filming")


def filmed(*actions, seed=1):
    return Clip(np.concatenate([*map(filming.puppet, actions)]), "", seed).frames


@pytest.fixture(scope="module")
def model():
    return sketchzoo.load("sbvr")


@pytest.fixture(scope="module")
def pages(examples):
    right, wave = (sketchzoo.read(examples / f"video/{x}.svg") for x in ("walk-right", "wave"))
    return {"right": right, "left": right.replace(points=right.points * (-1, 1)), "wave": wave}


@pytest.mark.parametrize("suffix", [".mp4", ".gif"])
def test_each_page_finds_its_clip(model, pages, tmp_path, suffix):
    for seed, action in enumerate(pages):
        filming.write_video(tmp_path / f"{action}{suffix}", filmed(action, seed=seed))
    found = sketchzoo.Index.build(tmp_path, model).search([*pages.values()], top_k=1)
    assert [Path(row[0]).stem for row in found.matches] == [*pages]


def test_the_commands_give_the_file_and_the_time(cli, examples, tmp_path):
    filming.write_video(
        tmp_path / "day.mp4", filmed("left", "wave", "wave", "right", "wave", "left")
    )
    index = tmp_path / "day.index"
    assert cli("index", tmp_path, "--model", "sbvr", "--out", index).code == 0
    query = "search", index, examples / "video/walk-right.svg"
    [row] = cli(*query, "--json", "--out", tmp_path / "found.png").rows
    assert row["matches"][0].endswith("day.mp4") and 5.5 < row["times"][0] < 7.5
    assert (
        np.diff(sorted(row["times"])).min() > 2.5
        and f"0:0{row['times'][0]:.1f} " in cli(*query).out
    )
    assert len(cli(*query, examples / "video/wave.svg", "--pages", "--json").rows) == 1


@pytest.mark.parametrize("fusion", ["features", "ranks"])
def test_pages_are_matched_in_their_order(model, pages, fusion):
    fused = type(model)(model.config.replace(settings={**model.config.settings, "fusion": fusion}))
    fused.load_state_dict(model.state_dict())
    index = sketchzoo.Index.build(
        [Video(filmed("right", "wave")), Video(filmed("wave", "right"))], fused
    )
    for first, second, wanted in (("right", "wave", "<memory>"), ("wave", "right", "<memory 2>")):
        found = index.search([pages[first], pages[second]], pages=True)
        assert found.matches[0][0] == wanted and found.times[0, 0] < 1.6
        assert all(cell.pixels.any() for cell in [*found.drawables()][1:])


def test_the_frame_rate_and_a_phone_s_rotation_change_little(model, tmp_path):
    frames = filmed("right")
    usual = model.embed(np.array(frames), "video")
    fast = filming.write_video(tmp_path / "fast.mp4", np.repeat(frames, 2, axis=0), 50)
    lying = filming.write_video(tmp_path / "lying.mp4", [np.rot90(x) for x in frames], rotation=-90)
    for file in (fast, lying):
        assert (model.embed(file, "video")[: len(usual)] * usual).sum(axis=1).min() > 0.9


def test_a_thumbnail_is_the_frame_at_that_time(tmp_path):
    file = filming.write_video(
        tmp_path / "ramp.mp4", [np.full((32, 32, 3), n, np.uint8) for n in range(250)]
    )
    assert next(frames_of(file, 6.0)).mean() == pytest.approx(150, abs=4)


def test_memory_does_not_grow_with_the_length(model):
    frames, peaks = [frame[::2, ::2] for frame in filmed("right")], []
    for count in (800, 2400):
        tracemalloc.start()
        model.embed(Video(frame.copy() for frame in islice(cycle(frames), count)), "video")
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[1] < 1.6 * peaks[0]


def test_a_still_or_very_short_video_matches_nothing(model):
    assert not model.embed(np.full((2, 40, 40, 3), 99, np.uint8), "video").any()


def test_bad_files_are_named_and_the_rest_are_indexed(model, tmp_path):
    whole = filming.write_video(tmp_path / "good.mp4", filmed("wave")).read_bytes()
    (tmp_path / "cut.mp4").write_bytes(whole[: len(whole) // 2])
    (tmp_path / "empty.gif").touch()
    (tmp_path / "list.mp4").write_text("ffconcat version 1.0\nfile good.mp4\n")
    errors = []
    index = sketchzoo.Index.build(tmp_path, model, on_error=errors.append)
    assert [Path(error.source).stem for error in errors] == ["cut", "empty", "list"]
    assert index.sources == (str(tmp_path / "good.mp4"),)


def test_without_pyav_the_error_names_the_extra(model, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "av", None)
    with pytest.raises(sketchzoo.SketchzooError, match="the extra `video`"):
        model.embed(tmp_path / "any.mp4", "video")


def test_pages_need_an_index_of_videos(examples):
    with pytest.raises(InputError, match="pages search videos"):
        sketchzoo.Index.build(examples / "cat.svg", "duet-tiny").search(
            examples / "cat.svg", pages=True
        )


def test_marks_are_told_from_the_figure_by_place_or_by_colour(pages):
    def marks(page):
        view = PageInput()(page)
        return view.part[view.stroke_offsets[:-1]].tolist()

    assert marks(pages["right"]) == [0] * 6 + [1] * 2
    assert marks(pages["wave"].replace(color=None)) == [0] * 6 + [1] * 4
    crossing = StrokeSeq.from_lists([[[(0, 0), (0, 99)], [(-20, 50), (20, 50)]]])
    assert marks(crossing) == [0, 0] and marks(
        crossing.replace(color=[(0, 0, 0), (255, 0, 0)])
    ) == [0, 1]


def test_a_blinking_corner_and_changing_light_change_little(model):
    frames = np.array(filmed("right")) // 2
    usual = model.embed(frames, "video")
    frames[::8, 2:8, -14:-3] = 190
    frames += np.arange(len(frames), dtype=np.uint8)[:, None, None, None]
    assert (model.embed(frames, "video") * usual).sum(axis=1).min() > 0.85


def test_frozen_moments_come_last(model, pages):
    frames = filmed("left")
    index = sketchzoo.Index.build(Video([frames[0]] * 200 + frames), model)
    assert index.search(pages["wave"]).times[0, 0] > 7
