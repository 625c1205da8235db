"""A hybrid of a network for appearance and one for shape, joined by a Transformer."""

from collections.abc import Iterator

from sketchzoo import hookimpl
from sketchzoo.registry import Architecture, Loss, ModelSpec, embedded, stage

AUGMENTATIONS: list[tuple[str, dict[str, float]]] = [
    ("mirror", {}),
    ("rotate", {"degrees": 12}),
    ("scale", {}),
    ("global-mls", {"p": 0.5}),
    ("remove-strokes", {"share": 0.3, "p": 0.5}),
]


@hookimpl
def register_architectures() -> Iterator[Architecture]:
    yield Architecture(
        "hybrid-transformer",
        model="sketchzoo_hybrid.model:Hybrid",
        tasks=("recognition",),
        summary="A Transformer joins a network on the picture (A-Net) and one on points (S-Net).",
        paper='Zhang et al., "A Hybrid Convolutional Neural Network for Sketch Recognition", '
        'Pattern Recognition Letters, 2020, and Liang, Mao and Li, "Free-Hand Sketch Recognition '
        'and Image Retrieval".',
        departures=(
            "The papers give few sizes, so these are our own. A-Net is a small residual network at "
            "64 pixels.",
            "The Transformer's tokens are the cells of A-Net's map and each branch's summary.",
            "While the branches train apart, they share the output layer. Training uses Muon.",
        ),
        tiny={"channels": (8, 8, 16), "summary": 32, "width": 32, "layers": 1},
    )


@hookimpl
def register_losses() -> Iterator[Loss]:
    yield Loss("hybrid-branches", objective="sketchzoo_hybrid.model:Branches")


@hookimpl
def register_models() -> Iterator[ModelSpec]:
    common = {"batch_size": 64, "warmup": 0.1, "decay": 0.9, "options": {"smoothing": 0.1}}
    apart = stage(1e-3, AUGMENTATIONS, loss="hybrid-branches", **common)
    joined = stage(1e-3, AUGMENTATIONS, frozen=("picture.*", "summary.*"), **common)
    yield ModelSpec(
        "hybrid-transformer",
        architecture="hybrid-transformer",
        recipe={"epochs": 16, "stages": [apart, joined]},
        init="duet-base",
        weights=embedded("hybrid-transformer"),
        notes=(
            "It knows Sketchy's 125 classes, from a subset with 25 sketches of each. A-Net starts "
            "from the picture branch of duet-base, so it has seen most of them in QuickDraw.",
        ),
    )
