"""DeepSketchHair: from a contour and a few strokes to strands of hair."""

from collections.abc import Iterator

from sketchzoo import hookimpl
from sketchzoo.registry import Architecture, DatasetSpec, Loss, ModelSpec, embedded, recipe, stage


@hookimpl
def register_architectures() -> Iterator[Architecture]:
    yield Architecture(
        "deepsketchhair",
        model="sketchzoo_hair.model:DeepSketchHair",
        tasks=("modeling",),
        summary="Three networks that turn a sketch into a 2D field of directions, lift that into "
        "a volume, and edit it from a second view. Strands are grown through the volume.",
        paper='Shen, Zhang, Fu, Zhou and Zheng, "DeepSketchHair: Deep Sketch-based 3D Hair '
        'Modeling", IEEE TVCG, 2021.',
        departures=(
            "The volume has 40 × 56 × 40 cells of 13 mm. Each network is a small 2D U-Net that "
            "reads depth as channels, with no 3D convolutions.",
            "Occupancy has its own output, and hair that would show outside the contour is cut.",
            "The critics have the logistic loss with a gradient penalty on real fields, and join "
            "for the last third of each stage.",
            "Curls are finer than a cell, so their size is measured on the strokes and wound into "
            "the grown strands.",
        ),
        tiny={"grain": 4, "flat": (8, 16), "deep": (16, 16), "blocks": 1},
        examples="sketchzoo_hair.dataset:made_up",
    )


@hookimpl
def register_losses() -> Iterator[Loss]:
    for name in ("S2O", "O2V", "V2V"):
        yield Loss(f"hair-{name.lower()}", objective=f"sketchzoo_hair.objectives:{name}")


@hookimpl
def register_datasets() -> Iterator[DatasetSpec]:
    module = "sketchzoo_hair.dataset"
    yield DatasetSpec("hair", loader=f"{module}:load", detector=f"{module}:detect")


@hookimpl
def register_models() -> Iterator[ModelSpec]:
    stages = [
        stage(4e-3, loss=f"hair-{name}", share=share, batch_size=12, weight_decay=0.03)
        for name, share in (("s2o", 5), ("o2v", 9), ("v2v", 7))
    ]
    yield ModelSpec(
        "deepsketchhair",
        architecture="deepsketchhair",
        recipe=recipe(21, *stages),
        weights=embedded("deepsketchhair"),
        notes=(
            "Its training hair is synthetic: dense styles grown from five real guide strands each, "
            "on a head of ellipsoids. The splits are by style. The split real has two dense styles "
            "by artists, which it never learns from.",
            "All sketches, in training and in measuring, are traced from the hair by a program. "
            "No person's sketches were measured.",
            "By benchmarks/hair.py on the test split, diffusing the strokes gets 8.2 and 26.5 "
            "degrees and an IoU of 67.8%, and the nearest training style 11.9, 13.9 and 67.3%.",
        ),
        default_for=("modeling",),
    )
