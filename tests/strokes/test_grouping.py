import numpy as np
import pytest

import sketchzoo
from sketchzoo.tasks.grouping import _merge, agreement
from sketchzoo.testing import figures


def test_the_metrics_ignore_how_groups_are_numbered():
    truth, even = np.array([0, 0, 1, 1]), np.ones(4)
    assert agreement(truth, np.array([7, 7, 2, 2]), even) == pytest.approx((1, 1, 0))
    assert agreement(truth, np.zeros(4, int), even) == pytest.approx((0.5, 0.5, 1))
    assert agreement(truth, np.array([0, 1, 0, 1]), even) == pytest.approx((0.5, 1 / 3, 2))


def test_merging_goes_by_the_mean_affinity_of_whole_groups():
    chances = np.array([[1, 0.1, 0.9, 0.2], [0.1, 1, 0, 0], [0.9, 0, 1, 0.7], [0.2, 0, 0.7, 1]])
    chances, apart = chances.astype(np.float32)[None], np.ones((1, 4), bool)
    assert _merge(chances, apart, 0.5).tolist() == [[0, 1, 0, 2]]
    assert _merge(chances, apart, 0.4).tolist() == [[0, 1, 0, 0]]
    assert _merge(chances, np.array([[True, False, True, True]]), 0.95).tolist() == [[0, 0, 1, 2]]


def test_the_threshold_runs_from_one_group_to_one_a_stroke(tiny):
    model, ladder = tiny("grouper", 1), figures(1).sketches[2]
    strokes = ladder.count("stroke")
    assert model.group(ladder, 0).groups == [[0] * strokes]
    assert model.group(ladder, 1).groups == [[*range(strokes)]]


def test_classes_that_were_left_out_are_measured_as_unseen():
    data, small = figures(4), {"hidden": 8, "code": 8, "features": 8}
    model = sketchzoo.train("grouper", data, settings=small, without=["cross"], epochs=1)
    assert model.labels == ("circle", "ladder") and model.config.history[0].examples == 8
    results = {each.metric: each for each in sketchzoo.evaluate(model, data)}
    assert results["Rand index, seen classes"].examples == 8
    assert results["Rand index, unseen classes, a group a stroke"].examples == 4
