"""What is particular to Sketch-a-Net, DAB-Net, the hybrid and the timm adapter."""

import itertools

import numpy as np
import pytest
import timm
import torch
from torch.nn.functional import conv2d

import sketchzoo
from sketchzoo.hub.weights import read_tensors
from sketchzoo.nn import patches
from sketchzoo_dabnet.binary import BinaryConvolution, two_valued
from sketchzoo_sketchanet.fusion import joint_bayesian


def test_the_first_layer_is_15_by_15_at_a_stride_of_3(tiny):
    first, picture = tiny("sketch-a-net").net.convolutions[0], torch.rand(2, 1, 225, 225)
    filters = torch.pixel_shuffle(first.weight, 3)
    expected = conv2d(picture, filters, first.bias, stride=3)
    torch.testing.assert_close(first(patches(picture, 3)), expected, atol=1e-4, rtol=0)


@pytest.mark.parametrize("channels", [1, 6])
def test_widening_keeps_sketch_a_nets_function(tiny, data, channels):
    narrow, wide = tiny("sketch-a-net"), tiny("sketch-a-net", width=8, hidden=96, channels=channels)
    wide.start_from(narrow)
    sketches = data[:4].sketches
    np.testing.assert_allclose(wide.answer(sketches), narrow.answer(sketches), atol=1e-4)


def test_joint_bayesian_discounts_directions_that_vary_within_a_class():
    torch.manual_seed(0)
    targets = torch.arange(3000) % 3
    noise = torch.randn(3000, 1) * torch.tensor([5.0, 5.0]) + 0.1 * torch.randn(3000, 2)
    features = 7 + noise + targets[:, None] * torch.tensor([4.0, 0])
    weight, bias = joint_bayesian(features, targets, 3)
    assert ((features.double() @ weight.T + bias).argmax(1) == targets).float().mean() > 0.99


def test_two_values_are_the_best_two():
    torch.manual_seed(0)
    weight = torch.randn(6, 8) ** 3
    for row, found in zip(weight, two_valued(weight), strict=True):
        splits = torch.tensor([*itertools.product([False, True], repeat=8)][1:-1])
        least = min((row - row[m].mean().where(m, row[~m].mean())).square().sum() for m in splits)
        torch.testing.assert_close((row - found).square().sum(), least)


def test_a_binary_layer_sees_only_signs_and_still_learns():
    layer, x = BinaryConvolution(8, 8, 1), torch.randn(2, 8, 4, 4, requires_grad=True)
    assert layer(x).equal(layer(x * torch.rand_like(x)))
    layer(x).square().sum().backward()
    assert layer.weight.grad.any() and x.grad[x.abs() < 1].any() and not x.grad[x.abs() > 1].any()


def test_dab_net_is_stored_as_bits_and_loses_nothing_by_it(tiny, tmp_path):
    model, name = tiny("dab-net", width=32), "layers.2.convolution.weight"
    model.save_pretrained(tmp_path, int8=True)
    bits, real = read_tensors(tmp_path / "model.safetensors")[0][name], model.get_parameter(name)
    assert bits.dtype == torch.uint8 and 8 * bits.numel() == real.numel()
    loaded = sketchzoo.load(tmp_path, device="cpu").get_parameter(name)
    assert loaded.equal(two_valued(real)) and loaded.equal(two_valued(loaded))


@pytest.mark.parametrize(("branches", "unused"), [("shape", "picture"), ("appearance", "points")])
def test_an_ablated_branch_is_not_read(tiny, data, branches, unused):
    for model, same in (
        (tiny("hybrid-transformer", branches=branches), True),
        (tiny("hybrid-transformer"), False),
    ):
        inputs = model.inputs(model.view(data[:2].sketches))
        assert model(**inputs).equal(model(**inputs | {unused: 0 * inputs[unused]})) == same


@pytest.mark.parametrize("backbone", ["test_vit", "test_efficientnet", "test_convnext"])
def test_any_timm_backbone_trains_and_loads(data, tmp_path, backbone):
    settings, sketches = {"backbone": backbone}, data[:2].sketches
    model = sketchzoo.train("timm", data[:8], tmp_path, settings=settings, epochs=1, progress=False)
    np.testing.assert_array_equal(sketchzoo.load(tmp_path).answer(sketches), model.answer(sketches))


@pytest.mark.parametrize("backbone", ["resnet1", "hf-hub:someone/model", "local-dir:."])
def test_only_timms_own_names_are_taken(tiny, backbone):
    with pytest.raises(sketchzoo.SketchzooError, match="backbone"):
        tiny("timm", backbone=backbone)


def test_tagged_weights_are_fetched_to_train_and_not_to_load(data, tmp_path, monkeypatch):
    asked, create = [], timm.create_model

    def offline(name, pretrained, **options):
        asked.append(pretrained)
        return create(name, **options)

    monkeypatch.setattr(timm, "create_model", offline)
    settings = {"backbone": "test_resnet.r160_in1k"}
    sketchzoo.train("timm", data[:8], tmp_path, settings=settings, epochs=1, progress=False)
    sketchzoo.load(tmp_path)
    assert asked == [False, True, False]
