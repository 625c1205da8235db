"""Searching videos with sketches of a figure and of its motion."""

from collections.abc import Iterator

from sketchzoo import hookimpl
from sketchzoo.registry import Architecture, DatasetSpec, Loss, ModelSpec, embedded, recipe, stage

NOTES = (
    "The movements are real: Weizmann's silhouettes of five people, with one held out for val and "
    "three for the test. Their clothes and backgrounds are synthetic textures, and each clip is "
    "also used mirrored.",
    "All sketches are synthetic: outlines and stick figures from the silhouettes, deformed, with "
    "arrows and curves from their paths. A test query is made from a clip that it searches, and no "
    "person's sketches were measured.",
    "mAP counts the clips with the query's action and direction, and acc@1 only its own clip.",
)


@hookimpl
def register_architectures() -> Iterator[Architecture]:
    yield Architecture(
        "sbvr",
        model="sketchzoo_sbvr.model:Sbvr",
        tasks=("embedding",),
        summary="One stream matches a drawn figure with what moves in a video, and another matches "
        "an arrow or a curve with its optical flow.",
        paper='Xu, Liu, Xiang, Hospedales, Ma, Guo and Song, "Fine-Grained Instance-Level '
        'Sketch-Based Video Retrieval", IEEE TCSVT, 2020.',
        departures=(
            "The four networks are small residual ones at 48 pixels, and share no weights.",
            "They see a crop around what moves against a steady background: its foreground and "
            "edges in place of RGB, and the flow of that foreground.",
            "A clip of the same action and direction is a negative with a smaller margin. A "
            "softmax ranking loss on the joined vectors is added.",
            "Weak supervision drops the farthest moments, and does not make negatives of them.",
            "Pages must match in their order.",
        ),
        tiny={"channels": (8, 16, 16), "outputs": 16},
        examples="sketchzoo_sbvr.dataset:made_up",
    )


@hookimpl
def register_losses() -> Iterator[Loss]:
    yield Loss("sbvr", objective="sketchzoo_sbvr.objective:StreamLoss")


@hookimpl
def register_datasets() -> Iterator[DatasetSpec]:
    module = "sketchzoo_sbvr.dataset"
    yield DatasetSpec("weizmann", loader=f"{module}:load", detector=f"{module}:detect")


@hookimpl
def register_models() -> Iterator[ModelSpec]:
    for name, weak, knows in (
        ("sbvr", False, "It is trained knowing the moment that each page shows."),
        ("sbvr-weak", True, "It is trained knowing only the clip that each page shows."),
    ):
        only = stage(4e-3, loss="sbvr", options={"weak": weak}, batch_size=96, weight_decay=0.1)
        yield ModelSpec(
            name,
            architecture="sbvr",
            recipe=recipe(4, only),
            weights=embedded(name),
            notes=(knows, *NOTES),
        )
