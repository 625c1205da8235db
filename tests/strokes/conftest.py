import functools

import pytest

import sketchzoo
from sketchzoo.registry import registry
from sketchzoo.testing import figures, shapes


@pytest.fixture(scope="session")
def tiny():
    """A small model of this name, trained for a moment."""

    @functools.cache
    def train(name, epochs=12):
        architecture = registry().architectures[registry().models[name].architecture]
        data = shapes() if architecture.tasks[0] in ("abstraction", "translation") else figures()
        fields = {"batch_size": 16, "learning_rate": 1e-2, "augmentations": [], "epochs": epochs}
        fields["init"] = "none"
        return sketchzoo.train(
            name, data, settings=architecture.tiny, precision="float32", progress=False, **fields
        )

    return train
