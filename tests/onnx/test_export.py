import json

import numpy as np
import onnxruntime
import pytest

import sketchzoo
from sketchzoo.registry import registry
from sketchzoo.testing.subject import Subject

pytestmark = pytest.mark.slow

ONE_OF_EACH = {
    registry().models[info.name].architecture: info.name
    for info in sketchzoo.list_models("recognition")
}.values()


@pytest.mark.parametrize("name", ONE_OF_EACH)
def test_every_recogniser_exports_with_an_open_batch(name, cli, tmp_path):
    tiny = registry().architectures[registry().models[name].architecture].tiny
    labels = ["one", "twö", "</script>"]
    model = sketchzoo.create(name, labels, tiny).eval()
    model.precision = "float32"
    model.save_pretrained(tmp_path / "model")
    outcome = cli("export", tmp_path / "model", "--out", tmp_path / "out")
    assert (outcome.code, outcome.err) == (0, "")
    assert json.loads((tmp_path / "out/labels.json").read_bytes()) == labels

    for number, (graph_name, graph) in enumerate(model.portable().items()):
        file = tmp_path / f"out/{graph_name}.onnx"
        assert b"site-packages" not in file.read_bytes()
        session = onnxruntime.InferenceSession(file)
        sample = json.loads(file.with_suffix(".sample.json").read_bytes())
        [scores] = session.run(None, {key: array(each) for key, each in sample["inputs"].items()})
        np.testing.assert_allclose(scores, array(sample["scores"]), atol=1e-5)
        if number == 0:
            sketches = Subject(model).sketches
            inputs = {key: np.asarray(each) for key, each in graph.tensors(sketches).items()}
            logits = model.answer(sketches)
            expected = np.exp(logits) / np.exp(logits).sum(axis=1, keepdims=True)
            np.testing.assert_allclose(session.run(None, inputs)[0], expected, atol=1e-3)


def array(tensor):
    return np.array(tensor["data"], tensor["type"]).reshape(tensor["dims"])
