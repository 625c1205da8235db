import pytest

import sketchzoo
from sketchzoo.registry import registry
from sketchzoo.testing import pictured


@pytest.fixture(scope="session")
def small():
    """An untrained small model of this name."""

    def create(name):
        tiny = registry().architectures[registry().models[name].architecture].tiny
        model = sketchzoo.create(name, ["a", "b"], tiny).eval()
        model.precision = "float32"
        return model

    return create


@pytest.fixture(scope="session")
def matcher():
    tiny = registry().architectures["triplet-sbir"].tiny
    fields = {"epochs": 12, "batch_size": 16, "learning_rate": 1e-2, "options": {}, "init": "none"}
    return sketchzoo.train(
        "triplet-sbir", pictured(8), settings=tiny, precision="float32", progress=False, **fields
    )


@pytest.fixture
def album(tmp_path):
    """Photos of the shapes, a folder for each class."""
    data = pictured(3, seed=1)
    for number, (target, photo) in enumerate(zip(data.targets, data.extras["photo"], strict=True)):
        path = tmp_path / "album" / data.classes[target] / f"{number}.png"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(photo)
    return tmp_path / "album"
