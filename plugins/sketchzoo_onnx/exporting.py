"""Writing a recogniser's graphs, each checked against torch before anything is saved."""

import copy
import json
import logging
import warnings
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime
import torch
from numpy.typing import NDArray

from sketchzoo import ModelError, StrokeSeq
from sketchzoo.files import PathLike, replacing
from sketchzoo.nn import Portable
from sketchzoo.tasks import SAMPLE_HOUSE, Recognizer, obtain

FORMAT_VERSION = 1
TOLERANCE = 2e-3


def export(model: Recognizer | PathLike, out: PathLike) -> list[Path]:
    """Write `NAME.onnx` and `NAME.sample.json` for each of a model's graphs, and `labels.json`."""
    recognizer: Recognizer = copy.deepcopy(obtain(model, "recognition")).cpu().float().eval()
    contents = {"labels.json": _json(recognizer.labels)}
    for name, graph in recognizer.portable().items():
        contents[f"{name}.onnx"] = proto = _convert(graph.eval(), recognizer)
        session = onnxruntime.InferenceSession(proto)
        _checked_scores(session, graph, _scribbles(5))
        house = StrokeSeq.from_lists([SAMPLE_HOUSE])
        sample = {
            "format_version": FORMAT_VERSION,
            "inputs": {key: _plain(each) for key, each in _arrays(graph, house).items()},
            "scores": _plain(_checked_scores(session, graph, house)),
        }
        contents[f"{name}.sample.json"] = _json(sample)

    paths = [Path(out).expanduser() / name for name in contents]
    with ExitStack() as drafts:
        for path, content in zip(paths, contents.values(), strict=True):
            drafts.enter_context(replacing(path)).write_bytes(content)
    return paths


def _convert(graph: Portable, model: Recognizer) -> bytes:
    """An axis is left open if its length differs between two batches."""
    inputs, other = _arrays(graph, _scribbles(3)), _arrays(graph, _scribbles(4))
    shapes = {
        name: {
            axis: torch.export.Dim.DYNAMIC
            for axis, length in enumerate(array.shape)
            if length != other[name].shape[axis]
        }
        for name, array in inputs.items()
    }
    try:
        with _quiet(), torch.no_grad():
            program = torch.onnx.export(
                graph,
                kwargs={"inputs": {name: torch.tensor(each) for name, each in inputs.items()}},
                dynamic_shapes={"inputs": shapes},
                input_names=list(inputs),
                output_names=["scores"],
                verbose=False,
            )
    except torch.onnx.OnnxExporterError as error:
        cause = str(error.__cause__ or error).strip().partition("\n")[0]
        raise ModelError(f"{model.config.name} cannot be exported: {cause}") from error
    assert program is not None
    # The exporter notes each node's stack trace, which has the paths of this machine.
    for node in program.model.graph.all_nodes():
        node.metadata_props.clear()
    program.model.graph.metadata_props.clear()
    program.model.metadata_props["labels"] = json.dumps(model.labels)
    return program.model_proto.SerializeToString()


def _checked_scores(session: Any, graph: Portable, sketches: StrokeSeq) -> NDArray[np.float32]:
    inputs = _arrays(graph, sketches)
    [scores] = session.run(None, inputs)
    with torch.no_grad():
        expected = graph({name: torch.tensor(each) for name, each in inputs.items()}).numpy()
    if scores.shape != expected.shape or not np.allclose(scores, expected, atol=TOLERANCE):
        raise ModelError(f"{graph.model.config.name} cannot be exported: ONNX gives other scores")
    return scores


def _arrays(graph: Portable, sketches: StrokeSeq) -> dict[str, NDArray[Any]]:
    return {name: np.asarray(each) for name, each in graph.tensors(sketches).items()}


def _scribbles(count: int) -> StrokeSeq:
    """The more sketches, the more strokes and points each has."""
    rng = np.random.default_rng(count)
    return StrokeSeq.from_lists(rng.normal(size=(n, count + 2, 2)) for n in range(2, count + 2))


def _plain(array: NDArray[Any]) -> dict[str, Any]:
    """The arguments of a tensor in onnxruntime-web."""
    return {"type": str(array.dtype), "data": array.ravel().tolist(), "dims": array.shape}


def _json(value: Any) -> bytes:
    return json.dumps(value).encode() + b"\n"


@contextmanager
def _quiet() -> Iterator[None]:
    """The exporter warns about its own insides."""
    before = logging.root.manager.disable
    logging.disable(logging.WARNING)
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    finally:
        logging.disable(before)
