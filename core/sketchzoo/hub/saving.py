"""Writing a model folder."""

import copy
from pathlib import Path

from sketchzoo.errors import ModelError
from sketchzoo.files import replacing
from sketchzoo.hub import cards, weights
from sketchzoo.hub.config import CARD, CONFIG, WEIGHTS, Config, Result, Sample, read_config
from sketchzoo.hub.model import Model
from sketchzoo.sketch import StrokeSeq

SAMPLE_HOUSE: list[list[tuple[float, float]]] = [
    [(38, 112), (41, 238), (203, 241), (207, 109)],
    [(17, 121), (119, 14), (229, 116), (17, 121)],
    [(101, 239), (104, 171), (146, 168), (149, 240)],
]
SAMPLE_VALUES = 16


def sample_answer(model: Model, drawing: list[list[tuple[float, float]]]) -> list[float]:
    """The start of the model's answer to one drawing, in float32."""
    exact = copy.copy(model)
    exact.precision = "float32"
    answer = exact.answer(StrokeSeq.from_lists([drawing]))[0, :SAMPLE_VALUES]
    return [float(f"{value:.6g}") for value in answer]


def save(model: Model, folder: Path, *, int8: bool) -> Path:
    _refuse_foreign(folder)
    stored = model.state_dict()
    if not all(tensor.isfinite().all() for tensor in stored.values()):
        raise ModelError(f"{model.config.name} has weights that are not finite, so it is not saved")
    if int8:
        stored = weights.quantize(model.compact_weights())
        model = copy.deepcopy(model)
        model.load_state_dict(weights.dequantize(stored))
    config = model.config.replace(sample=Sample(SAMPLE_HOUSE, sample_answer(model, SAMPLE_HOUSE)))
    if config.results and config.measured_on != weights.checksum(model.state_dict()):
        config = config.replace(results=(), measured_on=None)
    # Every file is written in full before any takes the place of an old one.
    with replacing(folder / WEIGHTS) as draft:
        weights.write_tensors(stored, draft)
        _describe(config, model, folder)
    return folder


def record(model: Model, results: list[Result], folder: Path) -> None:
    """Put results that were measured on a folder's weights into its config and its card."""
    config, measured_on = read_config(folder), weights.checksum(model.state_dict())
    earlier = config.results if config.measured_on == measured_on else ()
    latest = {(each.dataset, each.split, each.metric): each for each in (*earlier, *results)}
    _describe(
        config.replace(results=tuple(latest.values()), measured_on=measured_on), model, folder
    )


def _describe(config: Config, model: Model, folder: Path) -> None:
    card = folder / CARD
    with replacing(folder / CONFIG) as config_draft:
        config_draft.write_bytes(config.to_json())
        if not card.exists() or cards.is_generated(card.read_bytes()):
            parameters = sum(parameter.numel() for parameter in model.parameters())
            with replacing(card) as card_draft:
                card_draft.write_bytes(cards.generate(config, parameters).encode())


def _refuse_foreign(folder: Path) -> None:
    """Another program's `config.json` is not ours to replace."""
    if (folder / CONFIG).exists():
        try:
            read_config(folder)
        except ModelError as error:
            raise ModelError(f"{error}; save to another folder") from None
