"""Networks made for photographs, on drawn sketches: any of timm's, and AlexNet."""

from collections.abc import Iterator

from sketchzoo import hookimpl
from sketchzoo.registry import (
    QUICKDRAW_NOTE,
    SURVEY,
    Architecture,
    ModelSpec,
    embedded,
    quickdraw_414k,
    recipe,
    stage,
)

# The published top-1 and top-5, by timm's name.
PUBLISHED = {
    "vgg11": (0.6743, 0.8814),
    "vgg13": (0.6808, 0.8881),
    "vgg16": (0.6837, 0.8889),
    "vgg19": (0.6908, 0.8839),
    "resnet18": (0.7164, 0.9072),
    "resnet34": (0.7154, 0.9083),
    "resnet50": (0.7043, 0.8987),
    "resnet101": (0.7071, 0.8992),
    "resnet152": (0.6924, 0.8973),
    "densenet161": (0.7008, 0.8971),
    "densenet169": (0.7173, 0.9050),
    "densenet201": (0.7050, 0.9013),
}
PICTURE = {"size": 224, "pen": 2.5}
RECIPE = recipe(600, stage(2e-3, batch_size=64))
DEPARTURES = ("A sketch is centred and scaled to fill the picture.", "Training uses Muon.")


@hookimpl
def register_architectures() -> Iterator[Architecture]:
    yield Architecture(
        "timm",
        model="sketchzoo_timm.model:Backbone",
        tasks=("recognition",),
        summary="An image classifier from the timm library, on a picture of the sketch.",
        paper=SURVEY,
        departures=DEPARTURES,
        tiny={"backbone": "test_resnet"},
    )
    yield Architecture(
        "alexnet",
        model="sketchzoo_timm.alexnet:AlexNet",
        tasks=("recognition",),
        summary="AlexNet, in its form for one GPU, on a picture of the sketch.",
        paper=SURVEY,
        departures=DEPARTURES,
        tiny={"width": 4},
    )


@hookimpl
def register_models() -> Iterator[ModelSpec]:
    yield ModelSpec("timm", architecture="timm", preprocessing=PICTURE, recipe=RECIPE)
    for name, figures in PUBLISHED.items():
        yield ModelSpec(
            name,
            architecture="timm",
            settings={"backbone": name},
            preprocessing=PICTURE,
            recipe=RECIPE,
            published=quickdraw_414k(*figures),
        )
    yield ModelSpec(
        "inception-v3",
        architecture="timm",
        settings={"backbone": "inception_v3", "auxiliary": True},
        preprocessing={"size": 299, "pen": 3.5},
        recipe=RECIPE,
        published=quickdraw_414k(0.7422, 0.9189),
    )
    yield ModelSpec(
        "alexnet",
        architecture="alexnet",
        preprocessing=PICTURE,
        recipe=RECIPE,
        published=quickdraw_414k(0.6808, 0.8847),
    )
    yield ModelSpec(
        "mobilenetv2",
        architecture="timm",
        settings={"backbone": "mobilenetv2_100.ra_in1k"},
        preprocessing={"size": 64, "pen": 1.25},
        recipe=recipe(32, stage(2e-3, options={"teacher": "duet-base"}, decay=0.9)),
        weights=embedded("mobilenetv2"),
        published=quickdraw_414k(0.7310, 0.9161),
        notes=(
            "It has the published size, but sees pictures of 64 pixels, not 224. It starts from "
            "timm's ImageNet weights (Apache-2.0), and is distilled from duet-base.",
            QUICKDRAW_NOTE,
        ),
    )
