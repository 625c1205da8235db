"""SketchGCN: a segmenter with graph convolutions along the strokes and among similar points."""

from collections.abc import Iterator

from sketchzoo import hookimpl
from sketchzoo.registry import SPG_NOTE, Architecture, ModelSpec, embedded, parts_recipe


@hookimpl
def register_architectures() -> Iterator[Architecture]:
    yield Architecture(
        "sketchgcn",
        model="sketchzoo_sketchgcn.model:SketchGCN",
        tasks=("segmentation",),
        summary="A static and a dynamic graph branch, pooled over each stroke and the sketch.",
        paper='Yang, Zhuang, Fu, Wei, Zhou and Zheng, "SketchGNN: Semantic Sketch Segmentation '
        'with Graph Neural Networks", ACM Transactions on Graphics, 2021.',
        departures=(
            "One network serves all categories. Each category has its own biases and last layer, "
            "and no batch norm follows that.",
            "Points are spread evenly along the ink, and both axes have one scale.",
            "Training uses Muon, and always takes the dilated neighbours.",
        ),
        tiny={"width": 8},
    )


@hookimpl
def register_models() -> Iterator[ModelSpec]:
    yield ModelSpec(
        "sketchgcn",
        architecture="sketchgcn",
        settings={"width": 48},
        recipe=parts_recipe(9, 5e-3),
        weights=embedded("sketchgcn"),
        published={"P on SPG": 0.974, "C on SPG": 0.956},
        notes=("It is half as wide again as the paper's network for one category.", SPG_NOTE),
    )
