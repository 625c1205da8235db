"""Searching 3D shapes with a sketch."""

from collections.abc import Iterator

from sketchzoo import hookimpl
from sketchzoo.registry import Architecture, Loss, ModelSpec, embedded, recipe, stage

EXAMPLES = "sketchzoo_shapes.examples:extruded"
TINY = {"duet": {"channels": (8, 16, 16), "summary": 32, "width": 32, "layers": 1, "features": 64}}
ENCODERS = (
    "Sketches go through duet-tiny, which stays frozen, and a small head. Views go through a copy "
    "of its picture encoder, which learns."
)
NOTES = (
    "The shapes are SHREC'13's real meshes, of which every third in a class is kept out of "
    "training, and their line views are rendered. The sketches are real: a subset of QuickDraw for "
    "80 of the 90 classes, in place of the benchmark's own, so the published figures are on other "
    "queries.",
    "The split test searches all 1,258 shapes, and test-unseen only those kept out. test-tu-berlin "
    "searches all with the pictures of 13 TU-Berlin classes (Eitz, Hays and Alexa, 2012).",
)


@hookimpl
def register_architectures() -> Iterator[Architecture]:
    yield Architecture(
        "siamese-3d",
        model="sketchzoo_shapes.siamese:Siamese3d",
        tasks=("embedding",),
        summary="Two networks, for sketches and two line views of a shape, that learn on pairs.",
        paper='Wang, Kang and Li, "Sketch-based 3D Shape Retrieval using Convolutional Neural '
        'Networks", CVPR, 2015.',
        departures=(
            ENCODERS,
            "All pairs in a batch count, and a shape's vector is the mean of its two views'.",
            "Both networks end in a softmax over the classes, which mixes learnt codes, and a "
            "classification loss is added. With the pair loss alone they learn far more slowly.",
        ),
        tiny=TINY,
        examples=EXAMPLES,
    )
    yield Architecture(
        "barycenter-3d",
        model="sketchzoo_shapes.barycenter:Barycenter3d",
        tasks=("embedding",),
        summary="A shape is the Wasserstein barycenter of the features of twelve line views.",
        paper='Xie, Dai, Zhu and Fang, "Learning Barycentric Representations of 3D Shapes for '
        'Sketch-based 3D Shape Retrieval", CVPR, 2017.',
        departures=(
            ENCODERS,
            "Moving mass between two features costs the cosine distance of their weights.",
            "Distances within and between classes are taken to a learnt centre for each class, "
            "which sketches and shapes share. A vector is the mix of the centres that it is near.",
        ),
        tiny=TINY,
        examples=EXAMPLES,
    )


@hookimpl
def register_losses() -> Iterator[Loss]:
    yield Loss("shape-pairs", objective="sketchzoo_shapes.siamese:PairLoss")
    yield Loss("shape-centres", objective="sketchzoo_shapes.barycenter:CentreLoss")


@hookimpl
def register_models() -> Iterator[ModelSpec]:
    common = {"frozen": ["sketch.*"], "weight_decay": 0.05, "batch_size": 160, "decay": 0.8}
    for name, loss, minutes, published in (
        ("siamese-3d", "shape-pairs", 3, {"NN": 0.405, "mAP": 0.469}),
        ("barycenter-3d", "shape-centres", 6, {"NN": 0.712, "mAP": 0.752}),
    ):
        yield ModelSpec(
            name,
            architecture=name,
            preprocessing={"size": 48, "pen": 1.1, "samples": 64},
            recipe=recipe(minutes, stage(2e-3, (), loss=loss, **common)),
            init="duet-tiny",
            weights=embedded(name),
            published={f"{metric} on SHREC'13": value for metric, value in published.items()},
            notes=NOTES,
        )
