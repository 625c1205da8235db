"""Making a photo from a sketch."""

from collections.abc import Iterator
from typing import Any

from sketchzoo import hookimpl
from sketchzoo.registry import Architecture, Loss, ModelSpec, embedded, recipe, stage

COMMON: dict[str, Any] = {"tasks": ("translation",), "examples": "sketchzoo.testing:pictured"}
TINY = {"widths": (8, 16), "blocks": 1, "judge": None, "features": None}
ALIGNED = (
    "For training, each real sketch is bent onto its photo's edges. A quarter of the inputs are "
    "edge maps. What the lines enclose is a further input."
)
SMALL = (
    "The generator is a small U-Net at 96 pixels. The critic has three layers, and a loss on "
    "ResNet-18's features is added."
)
NOTES = (
    "It is trained on QMUL's real shoes and chairs, some 400 pairs, and makes nothing else.",
    "acc@10 is how often DINOv2-S, which took no part in training, finds the true photo among the "
    "first ten of its class's test photos. The Fréchet distance is on that encoder's class token.",
    "By benchmarks/making_photos.py, the mean photo has an acc@10 of 9.4% and a distance of 3,189, "
    "and the photo of the nearest training sketch has 41.0% and 368.",
)
FIRST_RUN = "Its first run matched the critic's features in place of ResNet-18's."


@hookimpl
def register_architectures() -> Iterator[Architecture]:
    yield Architecture(
        "pix2pix",
        model="sketchzoo_tophoto.pix2pix:Pix2pix",
        summary="A U-Net that paints a sketch, trained against a critic of patches.",
        paper='Isola, Zhu, Zhou and Efros, "Image-to-Image Translation with Conditional '
        'Adversarial Networks", CVPR, 2017.',
        departures=(
            SMALL,
            ALIGNED,
            "In place of dropout, results vary by the object's mean colour, which it is told.",
        ),
        tiny=TINY,
        **COMMON,
    )
    yield Architecture(
        "two-stage-gan",
        model="sketchzoo_tophoto.pix2pix:TwoStage",
        summary="One GAN turns a sketch into a photo's contours, and another paints those.",
        paper='After Ghosh and others, "Interactive Sketch & Fill: Multiclass Sketch-to-Image '
        'Translation", ICCV, 2019.',
        departures=(
            "Both stages are this zoo's pix2pix, with no gating by class. The first gives edges "
            "and a silhouette, and the second is tuned on those outputs.",
            ALIGNED,
        ),
        tiny={**TINY, "contour": (8, 8)},
        **COMMON,
    )
    yield Architecture(
        "texture-gan",
        model="sketchzoo_tophoto.texture:TextureGan",
        summary="A U-Net that paints a sketch with the colour or the texture of a patch.",
        paper='Xian and others, "TextureGAN: Controlling Deep Image Synthesis with Texture '
        'Patches", CVPR, 2018.',
        departures=(
            "It takes one patch, tiled over the whole picture, whose grain is also added to the "
            "object directly. Lightness and two linear colour differences stand for Lab.",
            "The feature loss is on ResNet-18, and the style loss on the critic, not on VGG.",
            "Outside textures are synthetic stripes, checks and spots, laid over a photo's shading "
            "to make a target. There is no local critic.",
            ALIGNED,
        ),
        tiny=TINY,
        **COMMON,
    )
    yield Architecture(
        "contextual-gan",
        model="sketchzoo_tophoto.contextual:ContextualGan",
        summary="A generator of a sketch together with its photo. A search of its codes finds the "
        "pair whose sketch is most like the given one.",
        paper='Lu, Wu, Tai and Tang, "Image Generation from Sketch Constraint Using Contextual '
        'GAN", ECCV, 2018.',
        departures=(
            "A few hundred pairs are too few for a GAN alone, so it also learns to rebuild pairs "
            "from the codes of an encoder, which is then dropped.",
            "Sketch and photo are channels of one picture, and the sketch is blurred and filled.",
            "The search starts from the best of 256 stored codes, and takes 40 steps.",
        ),
        tiny={"widths": (16, 16, 8), "code": 8, "steps": 2, "judge": None},
        **COMMON,
    )


@hookimpl
def register_losses() -> Iterator[Loss]:
    yield Loss("pix2pix", objective="sketchzoo_tophoto.pix2pix:PaintingLoss")
    yield Loss("contours", objective="sketchzoo_tophoto.pix2pix:ContourLoss")
    yield Loss("texture", objective="sketchzoo_tophoto.texture:TextureLoss")
    yield Loss("joint-pairs", objective="sketchzoo_tophoto.contextual:JointLoss")


@hookimpl
def register_models() -> Iterator[ModelSpec]:
    def spec(name: str, minutes: float, *losses: str, size: int = 96, **more: Any) -> ModelSpec:
        stages = [stage(1.5e-3, loss=loss, batch_size=12, decay=0.5) for loss in losses]
        return ModelSpec(
            name,
            architecture=name,
            preprocessing={"size": size, "pen": 1.2, "frame": "object"},
            recipe=recipe(minutes, *stages),
            weights=embedded(name),
            notes=NOTES + (() if name == "contextual-gan" else (FIRST_RUN,)),
            **more,
        )

    yield spec("pix2pix", 14, "pix2pix")
    yield spec("two-stage-gan", 9, "contours", "pix2pix", init="pix2pix")
    yield spec("texture-gan", 7, "texture", init="pix2pix")
    yield spec("contextual-gan", 8, "joint-pairs", size=64)
