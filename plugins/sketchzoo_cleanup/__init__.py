"""Fully convolutional networks that clean up rough sketches and close gaps in lines."""

from collections.abc import Iterator

from sketchzoo import hookimpl
from sketchzoo.registry import Architecture, Loss, ModelSpec, embedded, recipe, stage

TRAINING = "Training uses Muon and small patches, and cross-entropy that favours ink."


@hookimpl
def register_architectures() -> Iterator[Architecture]:
    yield Architecture(
        "simplify",
        model="sketchzoo_cleanup.simplifying:Simplifier",
        tasks=("translation",),
        summary="A fully convolutional network that draws one clean line for many rough ones.",
        paper='Simo-Serra, Iizuka, Sasaki and Ishikawa, "Learning to Simplify", SIGGRAPH, 2016; '
        'Simo-Serra, Iizuka and Ishikawa, "Mastering Sketching", ACM TOG, 2018.',
        departures=(
            "The rough pictures of the pairs are synthetic: clean drawings, drawn over several "
            "times by a program.",
            "Each scale of the encoder is added to the decoder's, and a pixel shuffle enlarges.",
            "The critic is a small one that judges patches, and its weight is 0.002.",
            TRAINING,
        ),
        tiny={"channels": (8, 8, 8), "depths": (1, 1, 1)},
    )
    yield Architecture(
        "inpaint",
        model="sketchzoo_cleanup.inpainting:Inpainter",
        tasks=("translation",),
        summary="A fully convolutional network that finds gaps in lines and closes them.",
        paper='Sasaki, Iizuka, Simo-Serra and Ishikawa, "Joint Gap Detection and Inpainting of '
        'Line Drawings", CVPR, 2017.',
        departures=(
            "It only adds ink, so the drawing itself stays as it came.",
            "It is the network of simplify at a smaller size. The gaps are synthetic.",
            TRAINING,
        ),
        tiny={"channels": (8, 8, 8), "depths": (1, 1, 1)},
    )


@hookimpl
def register_losses() -> Iterator[Loss]:
    yield Loss("lines", objective="sketchzoo_cleanup.objectives:LineLoss")
    yield Loss("adversarial-lines", objective="sketchzoo_cleanup.objectives:AdversarialLoss")


@hookimpl
def register_models() -> Iterator[ModelSpec]:
    yield ModelSpec(
        "simplify",
        architecture="simplify",
        recipe=recipe(5, stage(3e-3, loss="lines", batch_size=32)),
        weights=embedded("simplify"),
        notes=(
            "It has the paper's three scales, with far fewer channels.",
            "Its second run is the adversarial stage. The unpaired sketches are the 79 rough ones "
            "of StrokeStrip (Pagurek van Mossel and others, 2021; MIT licence), unpacked into the "
            "folder strokestrip.",
        ),
    )
    yield ModelSpec(
        "inpaint",
        architecture="inpaint",
        settings={"channels": (16, 32, 64), "depths": (1, 2, 4)},
        recipe=recipe(3, stage(4e-3, loss="lines", batch_size=32)),
        weights=embedded("inpaint"),
    )
