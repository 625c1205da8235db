"""Finding what a sketch shows within a photo."""

from collections.abc import Iterator

from sketchzoo import hookimpl
from sketchzoo.registry import TINY_BACKBONE, Architecture, Loss, ModelSpec, embedded, recipe, stage


@hookimpl
def register_architectures() -> Iterator[Architecture]:
    yield Architecture(
        "sketch-locate",
        model="sketchzoo_locate.model:SketchLocate",
        tasks=("localization",),
        summary="A detector whose map of a photo is weighted by its likeness to the sketch.",
        paper='Tripathi, Dani, Mishra and Chakraborty, "Sketch-Guided Object Localization in '
        'Natural Images", ECCV, 2020.',
        departures=(
            "The photo's backbone is DINOv2-S at 280 pixels, and the sketch's is duet-tiny. Both "
            "stay frozen.",
            "In place of Faster R-CNN's two stages, each cell gives one box and its score. The "
            "losses are focal and generalised IoU, with no margin ranking.",
        ),
        tiny={**TINY_BACKBONE, "side": 48, "grid": 6, "hidden": 32},
    )


@hookimpl
def register_losses() -> Iterator[Loss]:
    yield Loss("boxes", objective="sketchzoo_locate.objective:BoxLoss")


@hookimpl
def register_models() -> Iterator[ModelSpec]:
    yield ModelSpec(
        "sketch-locate",
        architecture="sketch-locate",
        recipe=recipe(3, stage(2e-3, loss="boxes", batch_size=16, weight_decay=0.2)),
        init="duet-tiny",
        weights=embedded("sketch-locate"),
        notes=(
            "It is trained on 168 real photos with boxes and measured on 42 others, with "
            "QuickDraw's sketches as queries. It knows 11 classes, and has seen few cars, dogs, "
            "airplanes, traffic lights and bicycles. The classes' names are model-labelled.",
            "The first figure asks only for classes that are in the photo, as the paper does. By "
            "benchmarks/locating.py, sliding windows that duet-sbir matches get 3.1% there.",
        ),
        default_for=("localization",),
    )
