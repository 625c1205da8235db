"""Drawing a sketch of a photo."""

from collections.abc import Iterator
from typing import Any

from sketchzoo import hookimpl
from sketchzoo.registry import SURVEY, Architecture, Loss, ModelSpec, embedded, recipe, stage

COMMON: dict[str, Any] = {"tasks": ("translation",), "examples": "sketchzoo.testing:pictured"}
FILLED = {"paper": 1, "inside": 0.45}
UNJUDGED = {"judges": (), "searcher": None}
ALIGNED = "For training, each real sketch is traced and bent onto its photo's edges."
NOTES = (
    "It is trained on QMUL's real shoes and chairs, some 400 pairs, and draws nothing else.",
    "A drawing is recognised if a judge names its class first among QuickDraw's 345. acc@10 "
    "is how often duet-sbir-fine finds its photo among the first ten of that class's test photos. "
    "sketch-a-net and duet-sbir-fine took no part in training. duet-base taught duet-tiny, by "
    "which photo2sketch chooses, so it is no independent judge of that model.",
)


@hookimpl
def register_architectures() -> Iterator[Architecture]:
    yield Architecture(
        "photo2sketch",
        model="sketchzoo_tosketch.strokes:Photo2Sketch",
        summary="An LSTM that draws a photo stroke by stroke, from a code that photos and sketches "
        "share.",
        paper='Song, Pang, Song, Xiang and Hospedales, "Learning to Sketch with Shortcut Cycle '
        'Consistency", CVPR, 2018.',
        departures=(
            "Beside the code, the decoder reads the photo's features at the place of the pen.",
            "It draws several candidates, and keeps the one that best fits the photo's edges and "
            "that its own copy of duet-tiny best recognises as the photo's class.",
            "It has two manners. The close one learns from the photos' own sketches, and the plain "
            "one, which is the default, from the QuickDraw drawings that are most like each photo.",
            "Photos have 64 pixels, and are rebuilt at 16.",
            ALIGNED,
        ),
        tiny={
            **UNJUDGED,
            "widths": (8, 16),
            "encoder": 8,
            "decoder": 48,
            "code": 8,
            "candidates": 2,
        },
        **COMMON,
    )
    yield Architecture(
        "sketch-cgan",
        model="sketchzoo_tosketch.pictures:ConditionalGan",
        summary="A U-Net that draws a photo's lines as pixels, trained against a critic.",
        paper=SURVEY,
        departures=(ALIGNED,),
        tiny={**UNJUDGED, "widths": (8, 16)},
        **COMMON,
    )
    yield Architecture(
        "sketch-encdec",
        model="sketchzoo_tosketch.pictures:EncoderDecoder",
        summary="An encoder of photos, and a decoder of pixels that is also told the class.",
        paper=SURVEY,
        departures=(ALIGNED, "It tells the class from the photo itself."),
        tiny={**UNJUDGED, "widths": (16, 16, 8)},
        **COMMON,
    )


@hookimpl
def register_losses() -> Iterator[Loss]:
    yield Loss("shortcut-cycles", objective="sketchzoo_tosketch.cycles:Cycles")
    yield Loss("sketch-pixels", objective="sketchzoo_tosketch.pictures:PixelLoss")


@hookimpl
def register_models() -> Iterator[ModelSpec]:
    cycles = stage(4e-3, loss="shortcut-cycles", batch_size=48, weight_decay=0.05)
    yield ModelSpec(
        "photo2sketch",
        architecture="photo2sketch",
        preprocessing={"size": 64, "pen": 1.0, "frame": "object", **FILLED},
        recipe=recipe(8, cycles) | {"prefer": ("chair", "shoe")},
        init="duet-tiny",
        weights=embedded("photo2sketch"),
        notes=(
            "It first learns on QuickDraw, with filled drawings for photos. Its last run reads "
            "QuickDraw from the folder quickdraw. Its candidates, and the weight of naming, were "
            "raised on val after training.",
            *NOTES,
        ),
    )
    for name, adversarial in (("sketch-cgan", 0.05), ("sketch-encdec", 0)):
        pixels = stage(
            2e-3, loss="sketch-pixels", options={"adversarial": adversarial}, batch_size=12
        )
        yield ModelSpec(
            name,
            architecture=name,
            preprocessing={"size": 96, "pen": 1.5, "frame": "object", **FILLED},
            recipe=recipe(3, pixels),
            weights=embedded(name),
            notes=NOTES,
        )
