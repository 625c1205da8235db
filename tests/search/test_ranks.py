from itertools import permutations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sketchzoo.tasks.ranks import Ranks

galleries = st.lists(st.tuples(st.integers(0, 2), st.booleans()), min_size=1, max_size=6)


def by_definition(hits, k):
    precisions = np.cumsum(hits) / np.arange(1, len(hits) + 1) * hits
    discounts = 1 / np.log2(np.arange(1, len(hits) + 1).clip(2))
    return [
        precisions.sum() / hits.sum(),
        precisions[:k].sum() / min(k, hits.sum()),
        hits[:k].sum() / k,
        hits[:k].any(),
        hits.argmax() + 1,
        hits[: hits.sum()].sum() / hits.sum(),
        hits @ discounts / discounts[: hits.sum()].sum(),
    ]


def metrics(distances, relevant, k):
    ranks = Ranks.of(np.array(distances, np.float32), np.array(relevant))
    whole, first = ranks.average_precision(), ranks.first()
    shapes = ranks.recall(ranks.relevant), ranks.gain()
    return np.array(
        [whole, ranks.average_precision(k), ranks.precision(k), ranks.accuracy(k), first, *shapes]
    ).T


@given(galleries.filter(lambda items: any(hit for _, hit in items)), st.integers(1, 8))
def test_each_metric_is_its_mean_over_the_orders_of_ties(items, k):
    orders = [sorted(order, key=lambda item: item[0]) for order in permutations(items)]
    expected = np.mean([by_definition(np.array([h for _, h in o]), k) for o in orders], axis=0)
    distances, relevant = zip(*items, strict=True)
    assert metrics([distances], [relevant], k)[0] == pytest.approx(expected)


def test_queries_do_not_affect_each_other():
    rng = np.random.default_rng(0)
    distances, relevant = rng.integers(5, size=(9, 30)), rng.random((9, 30)) < rng.random((9, 1))
    relevant[0] = False
    alone = [metrics(distances[[row]], relevant[[row]], 4)[0] for row in range(9)]
    np.testing.assert_allclose(metrics(distances, relevant, 4), alone)
    assert np.isnan(alone[0]).all()
