import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from measuring import chamfer
from sketchzoo import InputError, Raster, StrokeSeq
from sketchzoo_augmentations import NAMES, STROKES_ONLY
from sketchzoo_augmentations.mls import deform

ALL = [name for names in NAMES.values() for name in names]
KEEPING_POINTS = [name for name in ALL if name != "retrace"]
ON_PICTURES = [name for name in ALL if name not in STROKES_ONLY]


@pytest.fixture(scope="module")
def sketches():
    """Random walks, in which a stroke's colour and its points' part and pressure go together."""
    rng = np.random.default_rng(0)
    counts = rng.integers(4, 9, 12)
    lengths = rng.integers(2, 12, counts.sum())
    tag = rng.integers(0, 200, len(lengths))
    return StrokeSeq.from_lengths(
        rng.normal(0, 10, (lengths.sum(), 2)).cumsum(axis=0),
        lengths,
        counts,
        part=tag.repeat(lengths),
        pressure=tag.repeat(lengths) / 256,
        time=np.arange(lengths.sum()),
        color=tag[:, None].repeat(3, axis=1),
        width=np.ones(len(lengths)),
        label=list("abcdefghijkl"),
        key=list("ABCDEFGHIJKL"),
    )


@pytest.fixture(scope="module")
def pictures(sketches):
    whole = sketches[:4].render(64, 2)
    return whole.replace(pixels=np.pad(whole.pixels, [(0, 0), (0, 0), (8, 8), (20, 12)]))


@pytest.mark.parametrize("name", ALL)
def test_the_seed_decides_and_the_input_is_untouched(sketches, name):
    before = sketches[:]
    changed = sketches.augment(name, 0, p=0.6)
    assert changed == sketches.augment(name, 0, p=0.6)
    assert changed != sketches.augment(name, 1, p=0.6)
    assert sketches == before != changed


@pytest.mark.parametrize("name", KEEPING_POINTS)
def test_each_sketch_draws_its_own_randomness(sketches, name):
    copies = sketches[[0] * 16].augment(name, 0)
    assert any(copy != copies[0] for copy in copies)


@pytest.mark.parametrize("name", ALL)
def test_p_leaves_the_other_sketches_as_and_where_they_were(sketches, name):
    assert sketches.augment(name, 0, p=0) == sketches
    changed = sketches.augment(name, 0, p=0.5)
    assert list(changed.key) == list(sketches.key)
    assert 0 < sum(a == b for a, b in zip(sketches, changed, strict=True)) < len(sketches)


@pytest.mark.parametrize("name", KEEPING_POINTS)
@pytest.mark.parametrize(("factor", "offset"), [(1e-3, -0.5), (300, 2e4)])
def test_scale_and_position_do_not_matter(sketches, name, factor, offset):
    moved = sketches.replace(
        points=sketches.points * factor + offset, width=sketches.width * factor
    )
    plain, other = sketches.augment(name, 3), moved.augment(name, 3)
    np.testing.assert_allclose((other.points - offset) / factor, plain.points, atol=0.05)
    np.testing.assert_allclose(other.width / factor, plain.width, rtol=1e-3)


@pytest.mark.parametrize("name", KEEPING_POINTS)
def test_fields_stay_with_their_ink(sketches, name):
    changed = sketches.augment(name, 0, p=1)
    own = changed.part >= 0
    assert own.all() != (name in NAMES["clutter"])
    assert (changed.part == changed.color[changed.stroke_of_point, 0])[own].all()
    assert (changed.part == changed.pressure * 256)[own].all()
    assert (sketches.part[changed.time[own].astype(int)] == changed.part[own]).all()
    assert list(changed.label) == list(sketches.label)


grid_points = st.tuples(st.integers(0, 3), st.integers(0, 3))
cramped = st.lists(st.lists(st.lists(grid_points, min_size=1, max_size=4), min_size=1, max_size=3))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", ALL)
@settings(max_examples=20)
@given(cramped, st.integers(0, 99))
def test_dots_lines_and_empty_batches_survive(name, lists, seed):
    changed = StrokeSeq.from_lists(lists).augment(name, seed, p=1)
    assert len(changed) == len(lists)
    assert np.abs(changed.points).max(initial=0) < 6


@pytest.mark.parametrize("name", ON_PICTURES)
def test_pictures_change_and_stay_pictures(pictures, name):
    before = pictures.pixels.copy()
    changed = pictures.augment(name, 0, p=1)
    assert changed == pictures.augment(name, 0, p=1) != pictures
    assert changed.pixels.shape == before.shape and (pictures.pixels == before).all()
    assert changed.pixels.min() >= 0 and changed.pixels.max() <= 1
    assert (changed.pixels.sum(axis=(1, 2, 3)) > before.sum(axis=(1, 2, 3)) / 2).all()
    assert list(changed.label) == list(pictures.label)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", ON_PICTURES)
def test_a_speck_in_a_corner_survives_and_blank_paper_stays_blank(name):
    pixels = np.zeros((2, 3, 20, 30), np.float32)
    pixels[0, :, 0, 0] = 1
    changed = Raster(pixels).augment(name, 0, p=1).pixels
    assert changed[0].max() > 0.19 and not changed[1].any()


@pytest.mark.parametrize("name", ["rotate", "shift", "scale"])
def test_pictures_move_as_their_strokes_do(sketches, name):
    small = sketches.normalize(60)
    placed = small.replace(points=small.points + 34)
    drawn_first = placed.render(128, 4, fit=False).augment(name, 0).pixels > 0.5
    moved_first = placed.augment(name, 0).render(128, 4, fit=False).pixels > 0.5
    assert (drawn_first & moved_first).sum() > 0.85 * (drawn_first | moved_first).sum()


def test_ink_is_not_pushed_off_the_page():
    corners = np.zeros((8, 1, 64, 64), np.float32)
    corners[..., :6, :6] = corners[..., -6:, -6:] = 1
    changed = Raster(corners).augment("rotate", 0, degrees=180).augment("shift", 0, amount=1)
    assert (changed.pixels.sum(axis=(1, 2, 3)) > 0.45 * 72).all()


def test_upend_swaps_top_and_bottom_of_strokes_and_pictures_alike(sketches):
    drawn = sketches.augment("upend", p=1).render(48).pixels
    np.testing.assert_allclose(drawn, sketches.render(48).pixels[..., ::-1, :], atol=1e-3)
    np.testing.assert_allclose(drawn, sketches.render(48).augment("upend", p=1).pixels, atol=1e-3)


def test_mirror_and_rotate_are_rigid(sketches):
    twice = sketches.augment("mirror", p=1).augment("mirror", p=1)
    np.testing.assert_allclose(twice.points, sketches.points, atol=1e-3)
    level = StrokeSeq.from_lists([[[(0, 0), (10, 0)]]] * 200).augment("rotate", 0, degrees=30)
    steps = level.points[1::2] - level.points[::2]
    np.testing.assert_allclose(np.hypot(*steps.T), 10, atol=1e-4)
    assert 28 < np.abs(np.degrees(np.arctan2(steps[:, 1], steps[:, 0]))).max() <= 30


def test_late_short_strokes_go_first_and_one_always_stays():
    lines = [[(0, y), (length, y)] for y, length in enumerate([10, 100, 10, 50])]
    left = StrokeSeq.from_lists([lines] * 100).augment("remove-strokes", 0, share=1).to_lists()
    kept = {tuple(stroke[0][1] for stroke in sketch) for sketch in left}
    assert kept == {(0, 1, 2, 3), (0, 1, 3), (1, 3), (1,)}


def test_reordering_keeps_the_picture(sketches):
    changed = sketches.augment("shuffle-strokes", 0).augment("reverse-strokes", 0)
    np.testing.assert_allclose(changed.render(32).pixels, sketches.render(32).pixels, atol=1e-4)


def test_scrambling_cuts_strokes_and_keeps_the_picture(sketches):
    changed = sketches.augment("scramble", 0, cuts=1)
    assert changed.count("stroke") > sketches.count("stroke")
    np.testing.assert_allclose(changed.render(32).pixels, sketches.render(32).pixels, atol=1e-4)


def test_retracing_keeps_the_ink_where_it_was(sketches):
    changed = sketches.augment("retrace", 0, pen=0)
    for after, before in zip(changed, sketches, strict=True):
        assert chamfer(after, before) < 0.01 * np.ptp(before.points, axis=0).max()


@pytest.mark.parametrize("name", NAMES["clutter"])
def test_clutter_erases_nothing(sketches, pictures, name):
    changed = sketches.augment(name, 0)
    assert changed.keep_points(changed.part >= 0) == sketches
    assert (pictures.augment(name, 0).pixels >= pictures.pixels).all()


def test_moving_least_squares_follows_its_handles():
    handles = np.array([0, 1, 1j, 1 + 1j])
    moved = handles + np.array([0.1, 0, -0.1j, 0.05])
    np.testing.assert_allclose(deform(handles, handles, moved, rigid=True), moved, atol=1e-4)
    points, turn = np.array([0.3 + 0.2j, 2]), 2 * np.exp(0.5j)
    similar = deform(points, handles, handles * turn + 3, rigid=False)
    np.testing.assert_allclose(similar, points * turn + 3)


def test_bezier_curves_without_jitter_follow_the_line():
    circle = np.exp(1j * np.linspace(0, 6, 200))
    sketch = StrokeSeq.from_lists([[np.column_stack([circle.real, circle.imag])]])
    fitted = sketch.augment("bezier-pivots", 0, amount=0)
    np.testing.assert_allclose(np.hypot(*fitted.points.T), 1, atol=1e-3)


def test_mean_strokes_evens_out_a_wobble():
    wobbly = np.stack([np.linspace(0, 100, 40), np.zeros(40)], 1)[None].repeat(30, 0)
    wobbly[:, 1:-1, 1] = np.random.default_rng(0).normal(0, 1.5, (30, 38))
    before = StrokeSeq.from_lists(wobbly[:, None])
    assert before.augment("mean-strokes", 0, means=1).stroke_lengths().mean() < 102
    assert before.stroke_lengths().mean() > 120


@pytest.mark.parametrize("name", STROKES_ONLY)
def test_what_needs_an_order_refuses_pictures(pictures, name):
    with pytest.raises(InputError, match=f"{name} needs strokes.*trace"):
        pictures.augment(name)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"angle": 3}, "option 'angle'; expected one of: degrees, p"),
        ({"degrees": -1}, "degrees=-1; expected float >= 0"),
        ({"degrees": float("nan")}, "degrees=nan"),
        ({"degrees": "ten"}, "degrees='ten'; expected float"),
        ({"p": 2}, "p=2; expected float <= 1"),
    ],
)
def test_bad_options_are_named(sketches, options, message):
    with pytest.raises(InputError, match=message):
        sketches.augment("rotate", **options)


def test_retracing_carries_parts():
    lines = StrokeSeq.from_lists([[[(0, 0), (90, 0)], [(0, 60), (90, 60)]]], part=[3, 3, 5, 5])
    traced = lines.augment("retrace", 0)
    assert (traced.part == np.where(traced.points[:, 1] < 30, 3, 5)).all()
