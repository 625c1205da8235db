"""Pixelor: a sorter of strokes, a generator that learns from its orders, and their game."""

from collections.abc import Iterator
from typing import Any

from sketchzoo import hookimpl
from sketchzoo.registry import Architecture, Augmentation, Loss, ModelSpec, embedded, recipe, stage

PAPER = (
    'Bhunia, Das, Muhammad, Yang, Hospedales, Xiang, Gryaditskaya and Song, "Pixelor: A '
    'Competitive Sketching AI Agent. So you think you can sketch?", SIGGRAPH Asia, 2020.'
)
CLASSES = (
    *("bicycle", "binoculars", "birthday cake", "book", "butterfly", "calculator", "cat"),
    *("chandelier", "computer", "cow", "cruise ship", "face", "flower", "guitar", "mosquito"),
    *("piano", "pineapple", "sun", "truck", "windmill"),
)
CHANGES: list[tuple[str, dict[str, Any]]] = [("scale", {}), ("rotate", {"degrees": 5})]
NOTE = (
    "It learns from 3,000 drawings a class, where the paper has 70,000. Its judge, sketch-a-net, "
    "takes no part in training or choosing."
)


@hookimpl
def register_architectures() -> Iterator[Architecture]:
    yield Architecture(
        "pixelor-sorter",
        model="sketchzoo_pixelor.sorter:Sorter",
        tasks=("abstraction",),
        summary="A score for each stroke, so that the telling ones are drawn first.",
        paper=PAPER,
        departures=(
            "A stroke's features come from its points, not from a picture of it.",
            "No gradient passes through the recogniser, which rescales every unfinished drawing. "
            "NeuralSort learns whichever of eight sampled orders duet-tiny recognises soonest.",
            "It holds that Duet, unchanged, which picks among the network's order and noisy "
            "copies of it. The results give the network alone too.",
        ),
        tiny={"width": 32, "layers": 1},
    )
    yield Architecture(
        "pixelor",
        model="sketchzoo_pixelor.model:Pixelor",
        tasks=("generation",),
        summary="A Transformer encoder and an LSTM decoder, which draw the telling strokes first.",
        paper=PAPER,
        departures=(
            "One narrow model is told the class, and the MMD is taken within each class.",
            "It holds a Duet, unchanged, which keeps the candidate that it recognises soonest. "
            "With the option `best`, that Duet also picks the drawings to learn from.",
            "The pen's state is drawn before its move, and training uses Muon.",
            "Samples have a temperature of 0.15, which cools that state far less than the move.",
        ),
        tiny={"encoder": 32, "layers": 1, "code": 4, "decoder": 32, "judge": None},
    )


@hookimpl
def register_augmentations() -> Iterator[Augmentation]:
    yield Augmentation("sort-strokes", function=f"{__name__}.sorting:sort_strokes", pictures=False)


@hookimpl
def register_losses() -> Iterator[Loss]:
    yield Loss("neural-sort", objective="sketchzoo_pixelor.sorting:Sooner")
    yield Loss("wasserstein", objective="sketchzoo_pixelor.objective:Wasserstein")


@hookimpl
def register_models() -> Iterator[ModelSpec]:
    sooner = stage(2e-3, loss="neural-sort", options={"teacher": "duet-tiny"}, batch_size=64)
    yield ModelSpec(
        "pixelor-sorter",
        architecture="pixelor-sorter",
        settings={"judge": "sketch-a-net", "width": 64, "draws": 24},
        preprocessing={"pieces": 20, "run": 5},
        recipe=recipe(14, sooner) | {"prefer": CLASSES},
        init="duet-tiny",
        weights=embedded("pixelor-sorter"),
        notes=(NOTE,),
    )
    changes = [("sort-strokes", {}), *CHANGES]
    only = stage(4e-3, changes, loss="wasserstein", batch_size=128, weight_decay=0.1)
    yield ModelSpec(
        "pixelor",
        architecture="pixelor",
        settings={"judge": "sketch-a-net", "components": 12},
        preprocessing={"tolerance": 2.5, "max_points": 96},
        recipe=recipe(20, only) | {"prefer": CLASSES},
        init="duet-tiny",
        weights=embedded("pixelor"),
        notes=(NOTE,),
    )
