"""Two networks that find parts in a picture, with no use for strokes or their order."""

from collections.abc import Iterator

from sketchzoo import hookimpl
from sketchzoo.registry import SPG_NOTE, Architecture, ModelSpec, embedded, parts_recipe

DEPARTURES = (
    "The picture is traced and drawn again, so that its pen and its place do not matter.",
    "The trunk is the zoo's picture encoder, started from Duet's, and it is told the category.",
    "The loss is taken at points of the ink, with no weights for the classes. Training uses Muon.",
)
TINY = {"channels": (8, 8, 16), "blocks": (0, 0, 0), "width": 16}


@hookimpl
def register_architectures() -> Iterator[Architecture]:
    yield Architecture(
        "spfusionnet",
        model="sketchzoo_parsers.fusion:SPFusionNet",
        tasks=("parsing", "segmentation"),
        summary="An encoder-decoder on the picture, fused with a network on a set of ink points.",
        paper='Wang and others, "SPFusionNet: Sketch Segmentation Using Multi-modal Data Fusion", '
        "ICME, 2019.",
        departures=(*DEPARTURES, "The two branches fuse their features, not their scores."),
        tiny=TINY,
    )
    yield Architecture(
        "sfsegnet",
        model="sketchzoo_parsers.affine:SFSegNet",
        tasks=("parsing", "segmentation"),
        summary="A fully convolutional network whose three stages each pass an affine transform.",
        paper='Jiang, Wang, Lin and Wang, "SFSegNet: Parse Freehand Sketches using Deep Fully '
        'Convolutional Networks", IJCNN, 2019.',
        departures=(*DEPARTURES, "The stages add their features, not their scores."),
        tiny=TINY,
    )


@hookimpl
def register_models() -> Iterator[ModelSpec]:
    for name in ("spfusionnet", "sfsegnet"):
        yield ModelSpec(
            name,
            architecture=name,
            recipe=parts_recipe(2, 2e-3),
            init="duet-tiny",
            weights=embedded(name),
            notes=(SPG_NOTE,),
        )
