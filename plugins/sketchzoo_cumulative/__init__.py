"""Recognisers that watch a sketch grow, as a sequence of pictures."""

from collections.abc import Iterator

from sketchzoo import hookimpl
from sketchzoo.registry import (
    QUICKDRAW_NOTE,
    Architecture,
    Loss,
    ModelSpec,
    embedded,
    recipe,
    stage,
)

ENCODER = (
    "The convolutional network is the picture branch of duet-base at 64 pixels, and is frozen. "
    "The rest trains with Muon."
)
TINY = {"channels": (8, 8, 16), "summary": 32, "width": 32}


@hookimpl
def register_architectures() -> Iterator[Architecture]:
    yield Architecture(
        "cnn-gru",
        model="sketchzoo_cumulative.cnn_gru:CnnGru",
        tasks=("recognition",),
        summary="A GRU reads the features of the growing picture.",
        paper='Sarvadevabhatla, Kundu and Babu, "Enabling My Robot To Play Pictionary", '
        'ACM Multimedia, 2016. With readout=last, the thesis "Sketch Recognition Using Deep '
        'Learning".',
        departures=(
            ENCODER,
            "There are five pictures of a sketch, not one for each stroke, and a far smaller GRU.",
            "The weighted readout averages the steps' logits, not their probabilities.",
        ),
        tiny=TINY,
    )
    yield Architecture(
        "dual-gru",
        model="sketchzoo_cumulative.dual_gru:DualGru",
        tasks=("recognition",),
        summary="One GRU reads the growing picture, one its shape, and a third fuses them.",
        paper='Jia et al., "Sequential Dual Deep Learning with Shape and Texture Features for '
        'Sketch Recognition", 2017.',
        departures=(
            ENCODER,
            "There are five steps, not fifty: no crops and no mirror images.",
            "Shape contexts have soft bins, and their codebook is learnt with the network.",
        ),
        tiny={**TINY, "codes": 8},
    )
    yield Architecture(
        "dvsf",
        model="sketchzoo_cumulative.dvsf:DVSF",
        tasks=("recognition",),
        summary="Residual dense layers and a residual LSTM read three stages of the picture.",
        paper='He, Wu, Jiang, Zhao and Peng, "Sketch Recognition with Deep Visual-Sequential '
        'Fusion Model", ACM Multimedia, 2017.',
        departures=(
            ENCODER,
            "The three pictures share it. The widths and depths of the branches are our own.",
        ),
        tiny=TINY,
    )


@hookimpl
def register_losses() -> Iterator[Loss]:
    yield Loss("every-step", objective="sketchzoo_cumulative.cnn_gru:EveryStep")


def _spec(name: str, architecture: str, loss: str, **settings: object) -> ModelSpec:
    unfinished = [("stop-early", {"p": 0.08})]
    frozen = ("picture.*", "summary.*")
    return ModelSpec(
        name,
        architecture=architecture,
        settings=settings,
        recipe=recipe(5, stage(4e-3, unfinished, loss=loss, frozen=frozen, batch_size=128)),
        init="duet-base",
        weights=embedded(name),
        notes=("Its picture encoder was trained as a part of duet-base.", QUICKDRAW_NOTE),
    )


@hookimpl
def register_models() -> Iterator[ModelSpec]:
    yield _spec("cnn-gru", "cnn-gru", "every-step", width=224)
    yield _spec("cnn-gru-last", "cnn-gru", "cross-entropy", width=224, readout="last")
    yield _spec("dual-gru", "dual-gru", "cross-entropy", width=160)
    yield _spec("dvsf", "dvsf", "cross-entropy", width=160, shares=(0.6, 0.8, 1))
