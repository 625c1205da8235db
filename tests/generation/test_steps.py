import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from sketchzoo import StrokeSeq
from sketchzoo.nn.mixture import Mixture
from sketchzoo.sketch import StepInput
from sketchzoo.sketch.steps import from_steps
from sketchzoo.tasks.judging import frechet_distance

points = st.tuples(st.integers(0, 255), st.integers(0, 255))
strokes = st.lists(points, min_size=1, max_size=5)
batches = st.lists(st.lists(strokes, min_size=1, max_size=4), min_size=1, max_size=3)


@given(batches)
def test_steps_give_the_sketches_back(lists):
    sketches = StrokeSeq.from_lists(lists).normalize(255)
    back = from_steps(*StepInput().steps(sketches)).normalize(255)
    assert back.nested([0] * len(back.points)) == sketches.nested([0] * len(sketches.points))
    np.testing.assert_allclose(back.points, sketches.points, atol=0.01)


def test_samples_follow_the_density():
    outputs = torch.randn(18, generator=torch.Generator().manual_seed(0)) / 2
    grid = torch.cartesian_prod(*[torch.linspace(-10, 10, 201)] * 2)
    mass = (-Mixture(outputs).surprise(grid)).exp() * 0.1**2
    drawn = Mixture(outputs.expand(50_000, -1)).sample(1, torch.Generator().manual_seed(0))
    assert mass.sum() == pytest.approx(1, abs=0.01)
    np.testing.assert_allclose(drawn.T @ drawn / len(drawn), grid.T * mass @ grid, atol=0.06)


def test_the_frechet_distance_of_a_scaled_and_moved_set():
    rows = np.random.default_rng(0).normal(size=(50, 4))
    rows -= rows.mean(axis=0)
    assert frechet_distance(rows, 3 * rows + 1) == pytest.approx(4 + 4 * rows.var(axis=0).sum())
