import numpy as np
import pytest
from hypothesis import given

from drawings import batches, scribbles
from sketchzoo import InputError, SketchGraph, StrokeSeq


def distances(points, stroke):
    """From each point to a polyline."""
    stroke = np.array([*stroke, stroke[-1]])
    start, step = stroke[:-1], np.diff(stroke, axis=0)
    offset = np.array(points)[:, None] - start
    along = ((offset * step).sum(-1) / np.maximum((step**2).sum(-1), 1e-12)).clip(0, 1)
    return np.linalg.norm(offset - along[..., None] * step, axis=-1).min(axis=1)


def strokes(sketches):
    return [stroke for sketch in sketches.to_lists() for stroke in sketch]


@given(batches)
def test_normalizing_forgets_position_and_scale(sketches):
    fitted = sketches.normalize(10)
    low, high = fitted.bounds()
    assert np.allclose(low + high, 10, atol=1e-4)
    moved = sketches.replace(points=sketches.points * 4 + 1000)
    assert np.allclose(moved.normalize(10).points, fitted.points, atol=1e-4)


@given(batches)
def test_resampling_stays_on_the_line_and_keeps_the_ends(sketches):
    dense = sketches.resample(7)
    assert dense.segment_lengths().max() <= 7.001
    for old, new in zip(strokes(sketches), strokes(dense), strict=True):
        assert (new[0], new[-1]) == (old[0], old[-1])
        assert distances(new, old).max() < 1e-3


def test_resampling_interpolates_time_and_keeps_parts():
    line = StrokeSeq.from_lists([[[(0, 0), (3, 0)]]], time=[0, 30], part=[1, 2]).resample(1)
    assert np.allclose(line.time, [0, 10, 20, 30])
    assert line.part.tolist() == [1, 1, 2, 2]


def test_resampling_refuses_to_fill_the_memory():
    with pytest.raises(InputError, match="would make over"):
        scribbles(1).resample(1e-9)


@given(batches)
def test_simplifying_keeps_within_the_tolerance(sketches):
    for old, new in zip(strokes(sketches), strokes(sketches.simplify(40)), strict=True):
        assert (new[0], new[-1]) == (old[0], old[-1])
        assert distances(old, new).max() <= 40.01


def test_simplifying_undoes_resampling():
    corner = StrokeSeq.from_lists([[[(0, 0), (50, 0), (50, 50)]]])
    assert corner.resample(1).simplify(0.1) == corner


def test_a_long_sketch_is_simplified_to_fit_and_not_cut_off():
    angle = np.linspace(0, 12 * np.pi, 20_000)
    spiral = (np.stack([np.cos(angle), np.sin(angle)], 1) * angle[:, None]).tolist()
    [fitted] = strokes(StrokeSeq.from_lists([[spiral]]).simplify(0, max_points=100))
    assert len(fitted) == 100
    assert distances(spiral[::20], fitted).max() < 1.5


def test_specks_go_before_the_main_shape():
    square = [(0, 0), (99, 0), (99, 99), (0, 99), (0, 0)]
    specks = [[(x, 50), (x, 51)] for x in range(90)]
    fitted = StrokeSeq.from_lists([[*specks, square]]).simplify(0, max_points=20)
    assert len(fitted.points) <= 20
    assert np.array_equal(strokes(fitted)[-1], square)


@given(batches)
def test_rendering_inks_each_pixel_by_its_distance_from_the_pen(sketches):
    placed = sketches[0].replace(points=sketches[0].points / 16 + 12)
    centres = np.indices((24, 24))[::-1].reshape(2, -1).T + 0.5
    nearest = np.min([distances(centres, stroke) for stroke in strokes(placed)], axis=0)
    pixels = placed.render(24, pen=3, fit=False).pixels
    assert np.allclose(pixels.ravel(), (2 - nearest).clip(0, 1), atol=1e-3)


@given(batches)
def test_rendering_fits_the_sketch_inside_the_picture(sketches):
    pixels = sketches.render(64).pixels[:, 0]
    assert (pixels.max(axis=(1, 2)) > 0.25).all()
    assert not pixels[:, [0, -1]].any()
    assert not pixels[:, :, [0, -1]].any()


def edges(graph, name):
    return sorted(map(tuple, graph.edge_index(name).T.tolist()))


def test_the_three_graphs():
    graph = StrokeSeq.from_lists([[[(0, 0), (1, 0), (2, 0)], [(0, 1), (1, 1)]]]).graph()

    def joined(name):
        return [(a, b) for a, b in edges(graph, name) if a < b]

    assert joined("1-hop") == [(0, 1), (1, 2), (3, 4)]
    assert joined("2-hop") == [(0, 1), (0, 2), (1, 2), (3, 4)]
    assert joined("global") == [(0, 4), (2, 3)]


@given(batches)
def test_graphs_are_symmetric_and_stay_inside_their_sketch(sketches):
    graph = sketches.graph()
    assert SketchGraph.concat([sketch.graph() for sketch in sketches]) == graph
    assert graph[::-1] == sketches[::-1].graph()
    for name in graph.edges:
        assert edges(graph, name) == sorted({(b, a) for a, b in edges(graph, name)})


@given(batches)
def test_nearest_neighbours(sketches):
    table = sketches.graph("nearest", neighbours=3).edges["nearest"]
    for node, row in enumerate(table):
        away = np.linalg.norm(sketches.points - sketches.points[node], axis=1)
        same = sketches.sketch_of_point == sketches.sketch_of_point[node]
        assert row[0] == node
        assert np.allclose(away[row[row >= 0]], np.sort(away[same])[:4])
