"""Spreading points over a sketch, cutting it at its own points, and painting it."""

import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from drawings import batches, scribbles
from sketchzoo import StrokeSeq
from sketchzoo.sketch import SpreadInput
from sketchzoo.sketch.cutting import DOT, has_segment, keep_best, keep_segments
from sketchzoo.sketch.painting import fill, nearest_point

SPREAD = SpreadInput(pieces=8, run=3)


def segments(sketch):
    return sorted(
        (*a, *b) for s in sketch.to_lists()[0] for a, b in zip(s, s[1:] or s, strict=False)
    )


@given(batches)
def test_each_stroke_gets_whole_pieces_and_keeps_its_ends(sketches):
    view, unit = SPREAD(sketches), sketches.normalize()
    assert set(np.diff(view.point_offsets)) == {24}
    assert not (view.stroke_offsets % 3).any()
    assert np.allclose(view.points[view.stroke_ends], unit.points[unit.stroke_ends], atol=1e-6)
    assert np.allclose(view.points, StrokeSeq.concat([*map(SPREAD, sketches)]).points, atol=1e-6)


@given(batches)
def test_each_point_is_found_nearby_on_its_own_stroke(sketches):
    view, unit = SPREAD(sketches), sketches.normalize()
    found = SPREAD.locate(sketches, view)
    assert (view.stroke_of_point[found] == sketches.stroke_of_point).all()
    spacing = unit.stroke_lengths() / (np.diff(view.stroke_offsets) - 1)
    gaps = np.hypot(*(view.points[found] - unit.points).T)
    assert (gaps <= 0.52 * spacing[unit.stroke_of_point] + 1e-5).all()


@pytest.mark.parametrize(("strokes", "pieces"), [(8, 8), (9, 16), (64, 64), (500, 64)])
def test_a_sketch_of_many_strokes_gets_more_pieces_up_to_a_limit(strokes, pieces):
    dashes = [[(x, 0), (x, 1 + (x % 8 == 0))] for x in range(strokes)]
    sketches = scribbles(2) + StrokeSeq.from_lists([dashes]) + scribbles(1)
    view = SPREAD(sketches)
    assert np.diff(view.point_offsets).tolist() == [24, 24, 3 * pieces, 24]
    found = SPREAD.locate(sketches, view)
    assert (view.sketch_of_point[found] == sketches.sketch_of_point).all()
    away = abs(view.points[found] - sketches.normalize().points)[sketches.sketch_of_point == 2]
    assert away[:, 0].max() < 0.02


@given(batches, st.integers(0, 99))
def test_kept_segments_are_exactly_the_marked_ones(sketches, seed):
    keep = np.random.default_rng(seed).random(len(sketches.points)) < 0.5
    keep[sketches.point_offsets[:-1]] = True
    following = np.where(
        sketches.stroke_ends[:, None], sketches.points, np.roll(sketches.points, -1, 0)
    )
    rows = np.hstack([sketches.points, following])
    for index, kept in enumerate(keep_segments(sketches, keep)):
        wanted = rows[keep & has_segment(sketches) & (sketches.sketch_of_point == index)]
        assert segments(kept) == sorted(map(tuple, wanted.tolist()))


@given(batches, st.floats(0, 1))
def test_the_best_segments_come_near_the_budget(sketches, share):
    worth = np.random.default_rng(0).random(len(sketches.points))
    assert keep_best(sketches, worth, 1) == sketches
    for whole, kept in zip(sketches, keep_best(sketches, worth, share), strict=True):
        gap = kept.stroke_lengths().sum() - share * whole.stroke_lengths().sum()
        assert (
            abs(gap)
            <= whole.segment_lengths().max() + 4 * DOT * np.ptp(whole.points, axis=0).max() + 1e-3
        )


def test_the_most_worthy_segments_stay():
    line = StrokeSeq.from_lists([[[(x, 0) for x in range(5)]]])
    kept = keep_best(line, np.array([3.0, 0, 1, 2, 9]), 0.5)
    assert kept.to_lists() == [[[[0, 0], [1, 0]], [[3, 0], [4, 0]]]]


def test_dots_cost_ink_too():
    dots = StrokeSeq.from_lists([[[(x, x % 7)] for x in range(100)]])
    assert keep_best(dots, np.zeros(100), 0.25).count("stroke") == 25


def test_each_pixel_finds_its_nearest_point():
    points = np.array([[2.5, 3.5], [17.5, 4.5], [17.5, 4.5], [40, 40]], np.float32)
    nearest = nearest_point(points, (20, 21))
    assert nearest[0, 0] == 0 and nearest[2, 20] in (1, 2) and nearest[19, 19] == 3


def test_a_region_takes_the_part_of_its_outline_in_spite_of_a_gap():
    parts = np.zeros((200, 200), np.int32)
    parts[:, 90:] = 1
    parts[80:120, 130:170] = 2
    ink = np.zeros((200, 200), np.uint8)
    cv2.rectangle(ink, (100, 0), (199, 199), 1, 2)
    cv2.circle(ink, (150, 100), 12, 1, 2)
    cv2.polylines(ink, [np.array([[60, 20], [10, 20], [10, 180], [60, 180]])], False, 1, 2)
    ink[50:54, 95:105] = 0
    filled = fill(parts, ink > 0)
    assert [filled[100, 150], filled[82, 132], filled[30, 150], filled[100, 30]] == [2, 1, 1, -1]
