import pytest
import torch

import sketchzoo
from hub_server import LoopbackHub


@pytest.fixture
def hub(tmp_path, monkeypatch):
    """A Hub of the test's own, and an empty working folder."""
    (tmp_path / "work").mkdir()
    monkeypatch.chdir(tmp_path / "work")
    with LoopbackHub(tmp_path / "hf") as server:
        yield server


@pytest.fixture
def tiny():
    """Makes a small recogniser that its labels and its seed tell from others."""

    def make(*labels, seed=0):
        torch.manual_seed(seed)
        return sketchzoo.create("mgt-tiny", labels or ("cat", "dog"), {"width": 8, "layers": 1})

    return make


@pytest.fixture
def refusal():
    """Calls a function that must raise a `ModelError` of one line, and returns the line."""

    def call(function, *arguments, **options):
        with pytest.raises(sketchzoo.ModelError) as caught:
            function(*arguments, **options)
        assert "\n" not in str(caught.value)
        return str(caught.value)

    return call
