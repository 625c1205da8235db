"""SketchRNN, and AI-Sketcher, which extends it to several classes."""

from collections.abc import Iterator
from typing import Any

from sketchzoo import hookimpl
from sketchzoo.registry import Architecture, ModelSpec, embedded, passes, stage

DEPARTURES = (
    "The pen's state is drawn first, and then the move from a mixture for that state.",
    "Samples have a temperature of 0.15, which cools the pen's state far less than the move.",
    "The decoder also reads each point's place in the sketch and in its stroke.",
    "Each sketch is scaled to one size. Training uses Muon, and a plain LSTM.",
)
CHANGES: list[tuple[str, dict[str, float]]] = [
    ("scale", {"stretch": 1.15}),
    ("rotate", {"degrees": 5}),
]
CLASSES = (
    *("bicycle", "butterfly", "cat", "face", "fish"),
    *("flower", "house", "sailboat", "sun", "umbrella"),
)
CATS = ("cat",)
TINY_DECODER = {"decoder": 32, "judge": None}
TINY = {**TINY_DECODER, "encoder": 8, "code": 4}
NOTE = (
    "It is narrower than the paper's, and has 3,000 drawings a class, where that has 70,000. Its "
    "judge, sketch-a-net, took no part in its training."
)
CAT_NOTES = (NOTE, "It first learnt from other animals and faces too, as its commands show.")


@hookimpl
def register_architectures() -> Iterator[Architecture]:
    yield Architecture(
        "sketch-rnn",
        model="sketchzoo_sketchrnn.model:SketchRnn",
        tasks=("generation",),
        summary="A variational auto-encoder of the pen's steps, made of LSTMs.",
        paper='Ha and Eck, "A Neural Representation of Sketch Drawings", ICLR, 2018.',
        departures=DEPARTURES,
        tiny=TINY,
    )
    yield Architecture(
        "sketch-rnn-decoder",
        model="sketchzoo_sketchrnn.model:Decoder",
        tasks=("generation",),
        summary="SketchRNN's decoder alone, with no code.",
        paper='Ha and Eck, "A Neural Representation of Sketch Drawings", ICLR, 2018.',
        departures=DEPARTURES,
        tiny=TINY_DECODER,
    )
    yield Architecture(
        "ai-sketcher",
        model="sketchzoo_sketchrnn.sketcher:AiSketcher",
        tasks=("generation",),
        summary="SketchRNN with the class, a code of the picture and one of all the pen's states.",
        paper='Cao, Yan, Shi and Chen, "AI-Sketcher: A Deep Generative Model for Producing '
        'High-Quality Sketches", AAAI, 2019.',
        departures=(
            "The picture's code is Gaussian too, so that it can be sampled. It is learnt along "
            "with the rest, not by an auto-encoder of its own.",
            *DEPARTURES,
        ),
        tiny=TINY,
    )


def _spec(name: str, architecture: str, classes: tuple[str, ...], **settings: int) -> ModelSpec:
    fields: dict[str, Any] = {"loss": "likelihood", "batch_size": 128, "weight_decay": 0.1}
    only = stage(4e-3, CHANGES, options={"kl": 1, "free": 6}, **fields)
    return ModelSpec(
        name,
        architecture=architecture,
        settings={"judge": "sketch-a-net", "components": 12, **settings},
        preprocessing={"tolerance": 2.5, "max_points": 96},
        recipe=passes(30, only) | {"prefer": classes},
        weights=embedded(name),
        notes=CAT_NOTES if classes == CATS else (NOTE,),
    )


@hookimpl
def register_models() -> Iterator[ModelSpec]:
    yield _spec("sketch-rnn", "sketch-rnn", CATS)
    yield _spec("sketch-rnn-unconditional", "sketch-rnn-decoder", CATS)
    yield _spec("ai-sketcher", "ai-sketcher", CLASSES, decoder=384, encoder=96, code=32)
