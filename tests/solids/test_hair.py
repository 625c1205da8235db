"""Reading sketches of hair, the fields, and what is built."""

import struct

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

import sketchzoo
from sketchzoo import InputError, StrokeSeq
from sketchzoo_hair import bust, fields
from sketchzoo_hair.hints import curl_of, hints
from sketchzoo_hair.pages import HairInput, Page
from sketchzoo_hair.strands import travelled

GRID = fields.Grid()


@pytest.fixture(scope="module")
def model():
    return sketchzoo.load("deepsketchhair")


@pytest.fixture(scope="module")
def built(model, examples):
    return {
        x: model.build(examples / f"hair/{x}.svg", strands=400) for x in ("long", "short", "curly")
    }


@pytest.fixture(scope="module")
def long(examples):
    """Without the grey head: a contour and three strokes."""
    sketch = sketchzoo.read(examples / "hair/long.svg")
    return sketch.keep_points((sketch.color.min(axis=1) == 0)[sketch.stroke_of_point])


def hint_of(sketch):
    return hints(Page.of(HairInput()(sketch)), GRID, 0)


def test_each_hairstyle_ends_where_its_contour_does(built):
    ends = {name: -np.quantile(hair.strands[:, -1, 1], 0.05) for name, hair in built.items()}
    assert ends == pytest.approx({"long": 0.44, "curly": 0.28, "short": 0.09}, abs=0.06)


def test_only_the_curly_strokes_give_curls(built):
    def turning(strands):
        ways = bust.unit(np.diff(strands, axis=1))
        angles = np.arccos((ways[:, 1:] * ways[:, :-1]).sum(axis=2).clip(-1, 1))
        return angles.sum() / travelled(strands)[:, -1].sum()

    assert turning(built["curly"].strands) > 3 * turning(built["long"].strands)


def test_strands_start_on_the_scalp_and_leave_the_face_free(built):
    for hair in built.values():
        x, y, z = hair.strands.transpose(2, 0, 1)
        assert np.linalg.norm(hair.strands[:, 0] / bust.SKULL, axis=1) == pytest.approx(1, abs=0.15)
        assert ((abs(x) < 0.03) & (abs(y + 0.1) < 0.04) & (z > 0)).mean() < 1e-3


def test_a_second_view_edits_the_back(model, built, examples):
    edited = model.build(examples / "hair/long.svg", examples / "hair/long-side.svg", strands=400)
    before, after = (np.quantile(hair.strands[..., 2], 0.01) for hair in (built["long"], edited))
    assert after < before - 0.02


def test_the_files_hold_the_strands(built, tmp_path):
    hair = built["short"]
    for suffix in ("obj", "ply", "hair", "gif", "png"):
        hair.save(tmp_path / f"hair.{suffix}")
    rows = [line.split() for line in (tmp_path / "hair.obj").read_text().splitlines()]
    points, lines = (np.array([row[1:] for row in rows if row[0] == kind], float) for kind in "vl")
    np.testing.assert_allclose(points[lines.astype(int) - 1], hair.strands, atol=1e-5)

    header, body = (tmp_path / "hair.ply").read_bytes().split(b"end_header\n")
    assert b"element vertex 40000\n" in header and b"element edge 39600\n" in header
    assert np.array_equal(np.frombuffer(body, "<f4", 120_000), hair.strands.ravel())
    assert np.frombuffer(body, "<i4", offset=480_000)[-2:].tolist() == [39_998, 39_999]

    content = (tmp_path / "hair.hair").read_bytes()
    assert struct.unpack_from("<4s4I", content) == (b"HAIR", 400, 40_000, 2, 99)
    assert np.array_equal(
        np.frombuffer(content, "<f4", offset=128)[2::3], hair.strands[..., 1].ravel()
    )
    assert Image.open(tmp_path / "hair.gif").n_frames == 24
    with pytest.raises(InputError, match=r"\.obj"):
        hair.save(tmp_path / "hair.stl")


def test_the_command_builds_hair(cli, examples, tmp_path):
    given = examples / "hair/short.svg", "--set", "strands=50", "--out", tmp_path / "hair.obj"
    assert cli("run", "deepsketchhair", *given).code == 0
    assert (tmp_path / "hair.obj").read_text().count("l ") == 50


@given(st.floats(0.01, 100), st.floats(-500, 500))
def test_a_sketch_without_the_head_is_fitted_to_it(long, scale, shift):
    moved = long.replace(points=(long.points + shift) * scale, canvas=None, width=None)
    masks = [hint_of(each)[2] > 0.5 for each in (long, moved)]
    assert (masks[0] & masks[1]).sum() / (masks[0] | masks[1]).sum() > 0.7


def test_pieces_direction_and_missing_colours_change_nothing(long):
    [[contour, *strokes]], usual = long.to_lists(), hint_of(long)
    cut = len(contour) // 3
    pieces = [contour[: cut + 1], contour[2 * cut :], contour[cut : 2 * cut + 1][::-1]]
    colors = [(255, 0, 0)] * 3 + [(0, 0, 255)] * 3
    redrawn = [*pieces, strokes[0][::-1], *strokes[1:]]
    for sketch in (
        StrokeSeq.from_lists([redrawn], color=colors, canvas=long.canvas),
        long.replace(color=None),
    ):
        assert np.abs(hint_of(sketch) - usual).mean() < 1e-3


def test_an_outer_line_alone_leaves_the_face_bare():
    oval = [(256 + 105 * np.sin(a), 190 + 155 * np.cos(a)) for a in np.linspace(0, 2 * np.pi, 40)]
    mask = hint_of(StrokeSeq.from_lists([[oval]], canvas=[(512, 512)]))[2]
    assert mask[20, 20] == 0 and mask[20, 11] == mask[7, 20] == 1


@given(st.floats(0.006, 0.02), st.floats(0.04, 0.08))
def test_a_wave_is_measured(radius, period):
    y = np.linspace(0, 0.4, 400, dtype=np.float32)
    stroke = np.column_stack([0.12 + radius * np.sin(2 * np.pi * y / period), y]).astype(np.float32)
    assert curl_of(Page([], [stroke])) == pytest.approx((radius, period), rel=0.35)


@given(st.sampled_from([-135, -90, 30, 90, 180]))
def test_turning_a_volume_turns_its_vectors(turn):
    along = np.linspace(0, 0.15, 8)[:, None] * (1, 1, 0)
    strands = (np.random.default_rng(0).uniform(-0.04, 0.04, (300, 1, 3)) + along).astype(
        np.float32
    )
    first, wanted = (
        torch.from_numpy(GRID.volume(x))[None] for x in (strands, strands @ bust.rotation(turn).T)
    )
    turned = fields.turned(first, [turn])
    assert fields.degrees(turned, wanted) < 1 and fields.overlap(turned, wanted) > 0.8


def test_what_is_no_sketch_of_hair_is_refused(model, long):
    for source, problem in (
        (long.render(64), "got a picture"),
        (long + long, "several drawings"),
        (long.replace(color=[(0, 0, 255)] * 4), "no red contour"),
    ):
        with pytest.raises(InputError, match=problem):
            model.build(source)


def test_no_style_is_in_two_splits(shared):
    splits = [sketchzoo.datasets.load("hair", shared / "hair", x) for x in ("train", "val", "test")]
    counts = [len({style.strands.tobytes() for style in data.extras["style"]}) for data in splits]
    together = {style.strands.tobytes() for data in splits for style in data.extras["style"]}
    assert sum(counts) == len(together) == 343


def test_a_contour_that_is_drawn_twice_is_one_contour(long):
    [[contour, *strokes]] = long.to_lists()
    lines, colors = [contour, np.add(contour, 2), *strokes], [(255, 0, 0)] * 2 + [(0, 0, 255)] * 3
    twice = StrokeSeq.from_lists([lines], color=colors, canvas=long.canvas)
    assert np.abs(hint_of(twice) - hint_of(long)).mean() < 0.01
