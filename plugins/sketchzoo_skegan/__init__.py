"""SkeGAN and VASkeGAN: SketchRNN's networks, trained on against a discriminator."""

from collections.abc import Iterator

from sketchzoo import hookimpl
from sketchzoo.registry import Architecture, Loss, ModelSpec, embedded, passes, stage
from sketchzoo_sketchrnn import CAT_NOTES, CATS, DEPARTURES, TINY, TINY_DECODER

PAPER = (
    'Varshaneya, Balasubramanian and Balasubramanian, "Teaching GANs to Sketch in Vector Format", '
    "2019."
)
GAME = (
    "The discriminator gives a verdict at every step, which stands in for Monte Carlo rollouts.",
    "A move's gradient reaches its own mixture only, not the steps before it.",
    "The likelihood of real drawings stays in the loss.",
    *DEPARTURES,
)


@hookimpl
def register_architectures() -> Iterator[Architecture]:
    yield Architecture(
        "skegan",
        model="sketchzoo_sketchrnn.model:Decoder",
        tasks=("generation",),
        summary="An LSTM whose lifts learn by policy gradient, and whose moves learn from a "
        "discriminator's gradient.",
        paper=PAPER,
        departures=GAME,
        tiny=TINY_DECODER,
    )
    yield Architecture(
        "vaskegan",
        model="sketchzoo_sketchrnn.model:SketchRnn",
        tasks=("generation",),
        summary="SketchRNN's auto-encoder, whose samples must also pass a discriminator.",
        paper=PAPER,
        departures=GAME,
        tiny=TINY,
    )


@hookimpl
def register_losses() -> Iterator[Loss]:
    yield Loss("skegan", objective="sketchzoo_skegan.game:Game")


@hookimpl
def register_models() -> Iterator[ModelSpec]:
    only = stage(3e-4, loss="skegan", batch_size=64, warmup=0.2)
    for name, start in {"skegan": "sketch-rnn-unconditional", "vaskegan": "sketch-rnn"}.items():
        yield ModelSpec(
            name,
            architecture=name,
            settings={"judge": "sketch-a-net", "components": 12},
            preprocessing={"tolerance": 2.5, "max_points": 96},
            recipe=passes(6, only) | {"prefer": CATS},
            init=start,
            weights=embedded(name),
            notes=CAT_NOTES,
        )
