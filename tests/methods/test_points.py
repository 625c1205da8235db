"""The networks on points compute what their plain definitions do."""

import dataclasses

import numpy as np
import torch
from torch.nn.functional import conv1d

import sketchzoo
from sketchzoo import StrokeSeq
from sketchzoo.nn import Windows, neighbour_sum
from sketchzoo.sketch import SequenceInput
from sketchzoo_rotdef.pretext import disguised
from sketchzoo_singlegraph.model import union_graph

SHORT = StrokeSeq.from_lists([[[(0, 0)]], [[(0, 0), (9, 9), (3, 5)]], [[(0, 0)], [(4, 4)]]])


def adjacency(table):
    counts = np.zeros((len(table), len(table) + 1), np.float32)
    np.add.at(counts, (np.arange(len(table))[:, None], table), 1)
    return counts[:, :-1]


def test_rows_hold_place_pen_and_move():
    form = SequenceInput(max_points=4, moves=True)
    [rows] = form.rows(form(StrokeSeq.from_lists([[[(0, 0), (10, 0)], [(10, 10)]]])))
    assert rows[:, :4].tolist() == [[-1, -1, 1, 0], [1, -1, 0, 1], [1, 1, 0, 1], [0, 0, 0, 0]]
    assert np.sign(rows[:, 4:]).tolist() == [[0, 0], [1, 0], [0, 1], [0, 0]]


def test_windows_are_ten_padded_convolutions():
    torch.manual_seed(0)
    windows, rows = Windows(4, 3), torch.randn(5, 30, 4)
    rows[:, -1] = 0
    expected = []
    for layer in windows.filters:
        weight = layer.weight.unflatten(1, (-1, 4)).mT
        responses = conv1d(rows.mT, weight, layer.bias, padding=weight.shape[2])
        expected.append(responses.relu().amax(2))
    torch.testing.assert_close(windows(rows), torch.cat(expected, 1))


def test_the_union_graph_has_each_of_mgts_edges_once(data):
    sketches = SHORT + data[:4].sketches
    each = [adjacency(table) for table in sketches.graph().edges.values()]
    np.testing.assert_array_equal(adjacency(union_graph(sketches)), np.max(each, axis=0))


def test_neighbour_sum_and_its_gradient_are_products_with_the_adjacency(data):
    table = union_graph(SHORT + data[:2].sketches)
    matrix, values = torch.tensor(adjacency(table)), torch.randn(len(table), 5, requires_grad=True)
    sums, given = neighbour_sum(values, torch.tensor(table)), torch.randn(len(table), 5)
    torch.testing.assert_close(sums, matrix @ values)
    torch.testing.assert_close(torch.autograd.grad(sums, values, given)[0], matrix.T @ given)


def test_the_pretext_turns_and_deforms():
    corner = StrokeSeq.from_lists([[[(0, 0), (0.5, 0.5), (1, 1), (1, 0)]]] * 3)
    plain, turned, bent = disguised(corner, np.array([0, 1, 0]), np.array([0, 0, 1])).normalize()
    assert plain == corner[0]
    np.testing.assert_allclose(turned.points, [(1, 0), (0.5, 0.5), (0, 1), (1, 1)], atol=1e-6)
    np.testing.assert_allclose(bent.points[:3], [(0, 0), (0.4644, 0.5695), (1, 1)], atol=1e-4)


def test_the_pretext_needs_no_labels_and_the_probe_leaves_the_features(tiny, data):

    options = {"epochs": 3, "batch_size": 16, "balance": False, "progress": False}
    mislabelled = dataclasses.replace(data, targets=data.targets[::-1])
    one, other = (sketchzoo.train(tiny("rot-def"), d, **options) for d in (data, mislabelled))
    start, others = tiny("rot-def").state_dict(), other.state_dict()
    for name, weight in one.named_parameters():
        assert not weight.equal(start[name])
        assert weight.equal(others[name]) != name.startswith("probe.")
