"""The layers of the stroke-level networks, against plain statements of them."""

import os
import subprocess
import sys
from importlib.util import find_spec

import pytest
import torch
from torch.distributions import MultivariateNormal

from sketchzoo.nn import MixtureHead, segment_reduce, segments
from sketchzoo_sketchgcn.edges import EdgeConv, along_strokes, dilated_nearest

PLAIN = {"sum": torch.sum, "mean": torch.mean, "max": torch.amax}


@pytest.mark.parametrize("reduction", PLAIN)
def test_segments_reduce_with_their_gradients(reduction):
    assert (segments._scatter() is None) == (find_spec("torch_scatter") is None)
    values = torch.randn(9, 4, generator=torch.manual_seed(0), requires_grad=True)
    ours = segment_reduce(values, torch.tensor([0, 1, 6, 9]), reduction)
    plain = torch.stack([PLAIN[reduction](rows, 0) for rows in values.split([1, 5, 3])])
    torch.testing.assert_close(ours, plain)
    gradients = (torch.autograd.grad(each.square().sum(), values)[0] for each in (ours, plain))
    torch.testing.assert_close(*gradients)


@pytest.mark.slow
def test_segments_reduce_alike_through_torch_scatter(tmp_path):
    """It has no wheels, so it is built here."""
    install = "pip", "install", "-q", "--no-deps", "--no-build-isolation", "--target", tmp_path
    environment = os.environ | {"PYTHONPATH": str(tmp_path), "FORCE_ONLY_CPU": "1"}
    for arguments in (
        ("-m", *install, "torch-scatter"),
        ("-c", "import torch_scatter"),
        ("-m", "pytest", "-qn0", __file__, "-k", "with_their_gradients"),
    ):
        subprocess.run([sys.executable, *map(str, arguments)], check=True, env=environment)


def test_edges_stay_within_a_stroke():
    starts = torch.tensor([[1, 0, 0, 1, 0], [1, 0, 1, 0, 0]], dtype=torch.bool)
    assert along_strokes(starts)[:7].tolist() == [
        [1, 1],
        [0, 2],
        [1, 1],
        [4, 4],
        [3, 3],
        [6, 6],
        [5, 5],
    ]


def test_dilated_neighbours_are_every_so_many_of_the_same_sketch():
    places = (1.3 ** torch.arange(12.0)).flip(0)
    nearest = dilated_nearest(places.expand(2, -1)[..., None], 3, 4)
    assert nearest[[11, 23]].tolist() == [[11, 7, 3], [23, 19, 15]]


def test_the_edge_convolution_is_the_papers():
    torch.manual_seed(0)
    layer, h = EdgeConv(3, 5, 1), torch.randn(1, 7, 3, requires_grad=True)
    neighbours = torch.rand(7, 7).argsort()[:, :3].contiguous()
    plain = (
        (layer.own(h[0])[:, None] + layer.other(h[0][neighbours] - h[0][:, None])).relu().amax(1)
    )
    ours = layer(h, neighbours, torch.tensor([0]))[0]
    torch.testing.assert_close(ours, plain)
    torch.testing.assert_close(*(torch.autograd.grad(x.sum(), h)[0] for x in (ours, plain)))
    with torch.no_grad():
        torch.testing.assert_close(layer(h, neighbours, torch.tensor([0]))[0], plain)


def test_the_mixture_gives_the_density_of_a_correlated_gaussian():
    head, move = MixtureHead(1, 1), torch.tensor([0.3, -0.2])
    head.bias.data = torch.tensor([0, 0, 0.1, 0.2, -0.5, 0.4, 0.7])
    (x, y), rho = head.bias.data[4:6].exp(), 0.99 * head.bias.data[6].tanh()
    covariance = torch.tensor([[x * x, rho * x * y], [rho * x * y, y * y]])
    expected = torch.tensor(2).log() - MultivariateNormal(head.bias[2:4], covariance).log_prob(move)
    torch.testing.assert_close(head.surprise(torch.zeros(1), move, torch.tensor(True)), expected)
