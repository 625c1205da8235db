"""Sketch-BERT, and the task of filling the gaps in strokes."""

from collections.abc import Iterator
from typing import Any

from sketchzoo import hookimpl
from sketchzoo.registry import Architecture, Loss, ModelSpec, Task, embedded, recipe, stage


@hookimpl
def register_tasks() -> Iterator[Task]:
    yield Task(
        "gap-filling",
        interface="sketchzoo_sketchbert.filling:GapFiller",
        checks="sketchzoo_sketchbert.checks:CHECKS",
        calls=("fill",),
    )


@hookimpl
def register_architectures() -> Iterator[Architecture]:
    yield Architecture(
        "sketch-bert",
        model="sketchzoo_sketchbert.model:SketchBert",
        tasks=("recognition", "gap-filling"),
        summary="A Transformer that first learns to restore masked ink, and then to classify.",
        paper='Lin, Fu, Jiang and Xue, "Sketch-BERT: Learning Sketch Bidirectional Encoder '
        'Representation from Transformers by Self-supervised Learning of Sketch Gestalt", '
        "CVPR, 2020.",
        departures=(
            "Masking cuts spans of ink out of the strokes, instead of zeroing single points, so "
            "nothing marks a gap. At each lift of the pen it says whether ink is missing, and "
            "where ten points of it lay.",
            "The masked loss goes on while it learns the classes, so that it still fills gaps.",
            "Its blocks are pre-norm, with ReLU and heads of 32 features. Its input and output "
            "networks have two layers, and a stroke's number is not embedded.",
        ),
        tiny={"width": 32, "layers": 1},
    )


@hookimpl
def register_losses() -> Iterator[Loss]:
    yield Loss("gestalt", objective="sketchzoo_sketchbert.objective:Gestalt")


@hookimpl
def register_models() -> Iterator[ModelSpec]:
    both: dict[str, Any] = {"loss": "gestalt", "batch_size": 192, "weight_decay": 0.03}
    masked = stage(3e-3, options={"naming": 0, "broken": 0.85}, warmup=0.1, decay=0.1, **both)
    named = stage(4e-3, options={"naming": 1, "broken": 0.5}, share=4, **both)
    yield ModelSpec(
        "sketch-bert",
        architecture="sketch-bert",
        preprocessing={"tolerance": 3, "max_points": 96},
        recipe=recipe(20, masked, named),
        weights=embedded("sketch-bert"),
        notes=(
            "It has three layers of width 96 that share no weights, and reads 96 points. "
            "sketch-bert-768 has the paper's size.",
            "The gaps that it learns from and is measured on are synthetic: random spans cut out "
            "of real strokes.",
        ),
    )
    yield ModelSpec(
        "sketch-bert-768",
        architecture="sketch-bert",
        settings={"width": 768, "layers": 8, "shared": True},
        preprocessing={"max_points": 250},
        recipe=recipe(240, masked, named),
    )
