"""Sketchformer: one Transformer that classifies, embeds and reconstructs sketches."""

from collections.abc import Iterator

from sketchzoo import hookimpl
from sketchzoo.registry import Architecture, Loss, ModelSpec, embedded, recipe, stage


@hookimpl
def register_architectures() -> Iterator[Architecture]:
    yield Architecture(
        "sketchformer",
        model="sketchzoo_sketchformer.model:Sketchformer",
        tasks=("recognition", "embedding", "generation"),
        summary="A Transformer auto-encoder of the pen's steps, whose code also names the class.",
        paper='Ribeiro, Bui, Collomosse and Ponti, "Sketchformer: Transformer-based '
        'Representation for Sketched Structure", CVPR, 2020.',
        departures=(
            "It has the continuous input only. Its blocks are pre-norm, with heads of 32 "
            "features and no dropout, and its pooling leaves out padding.",
            "Beside the pooled embedding, the code has as many values that are a linear map of all "
            "the points in order. Only the decoder reads these.",
            "The code is expanded to each step by one linear layer and added to the decoder's "
            "input, without cross-attention. That expansion also learns to guess each step.",
            "The decoder ends in SketchRNN's mixture, and is told the class. In training the code "
            "is blurred by noise, at times wholly, so that it can also sample and complete.",
        ),
        tiny={"width": 32, "layers": 1, "components": 2, "judge": None},
    )


@hookimpl
def register_losses() -> Iterator[Loss]:
    yield Loss("class-and-steps", objective="sketchzoo_sketchformer.objective:ClassAndSteps")


@hookimpl
def register_models() -> Iterator[ModelSpec]:
    yield ModelSpec(
        "sketchformer",
        architecture="sketchformer",
        settings={"judge": "sketch-a-net", "components": 12},
        preprocessing={"tolerance": 3, "max_points": 64},
        recipe=recipe(36, stage(4e-3, loss="class-and-steps", batch_size=128, weight_decay=0.03)),
        weights=embedded("sketchformer"),
        published={"top-1 on all of QuickDraw": 0.7768},
        notes=("It has 3 layers of width 96 and reads 64 points. The paper has 4, 128 and 200.",),
    )
