import pytest
import torch

import sketchzoo
from sketchzoo.registry import registry
from sketchzoo.testing import shapes


@pytest.fixture(scope="session")
def data():
    return shapes(8)


@pytest.fixture
def tiny(data):
    """Makes a small, untrained form of a registered model, in float32."""

    def make(name, **settings):
        small = registry().architectures[registry().models[name].architecture].tiny
        torch.manual_seed(0)
        model = sketchzoo.create(name, data.classes, {**small, **settings}).eval()
        model.precision = "float32"
        return model

    return make
