"""The parameter counts in Table VI of the survey, and Sketch-a-Net's."""

import pytest
import torch

import sketchzoo

SURVEY = {
    "alexnet": 58_417_305,
    "vgg11": 130_179_801,
    "vgg13": 130_364_313,
    "vgg16": 135_674_009,
    "vgg19": 140_983_705,
    "inception-v3": 25_315_474,
    "resnet18": 11_353_497,
    "resnet34": 21_461_657,
    "resnet50": 24_214_937,
    "resnet101": 43_207_065,
    "resnet152": 58_850_713,
    "densenet161": 27_234_105,
    "densenet169": 13_058_905,
    "densenet201": 18_755_673,
    "mobilenetv2": 2_665_817,
    "lstm": 2_593_881,
    "bilstm": 5_553_241,
    "gru": 2_000_473,
    "bigru": 5_419_097,
    "gcn": 6_948_441,
    "gat": 11_660_889,
    "transformer": 14_029_401,
    "mgt-base": 10_096_601,
    "mgt-large": 39_984_729,
    "tcn": 2_750_873,
}


def parameters(name, classes, settings=None):
    with torch.device("meta"):
        model = sketchzoo.create(name, [str(each) for each in range(classes)], settings)
    return sum(each.numel() for each in model.parameters())


@pytest.mark.parametrize(("name", "count"), SURVEY.items())
def test_the_surveys_networks(name, count):
    assert parameters(name, 345) == count


@pytest.mark.parametrize(("channels", "count"), [(1, 8_508_666), (6, 8_580_666)])
def test_sketch_a_net(channels, count):
    assert parameters("sketch-a-net", 250, {"channels": channels}) == count
