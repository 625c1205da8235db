"""Cloud2Curve and BézierSketch's stroke encoder: drawings as Bézier curves."""

from collections.abc import Iterator

from sketchzoo import hookimpl
from sketchzoo.registry import Architecture, Loss, ModelSpec, embedded, recipe, stage

AUTHORS = "Das, Yang, Hospedales, Xiang and Song"
DEPARTURES = (
    "The network fits one cubic between two given ends, since SVG has no higher degree. Lines are "
    "cut at their corners, and again until each curve is within a tolerance. A straight piece "
    "becomes a line without the network.",
    "Two Gauss-Newton steps refine each curve, and curves that meet at a slight angle are given "
    "one tangent. `refinements=0` leaves both out.",
    "The loss is the logarithm of the paper's distance, with no penalty on the control points.",
)
NOTES = (
    "It learns from pieces of QuickDraw's simplified drawings, some of them smoothed. `test-raw` "
    "holds the pen's own traces.",
    "The figures for least squares have the same cutting and refinement, and no network.",
)
# Nothing may mend the network's fit, or the checks could not tell whether it learns.
TINY = {"tolerance": 0.2, "refinements": 0}


@hookimpl
def register_architectures() -> Iterator[Architecture]:
    yield Architecture(
        "cloud2curve",
        model="sketchzoo_curves.networks:Cloud2Curve",
        tasks=("vectorization",),
        summary="A Transformer that fits a Bézier curve to points with no order.",
        paper=f'{AUTHORS}, "Cloud2Curve: Generation and Vectorization of Parametric Sketches", '
        "CVPR, 2021.",
        departures=(
            "A picture or a cloud is traced first. The network's clouds are points of the traced "
            "lines, not the pixels themselves.",
            "A small head replaces the recurrent decoder of variable degree, and the generative "
            "model is left out.",
            *DEPARTURES,
        ),
        tiny={**TINY, "width": 32, "depth": 2},
    )
    yield Architecture(
        "bezier-sketch",
        model="sketchzoo_curves.networks:BezierEncoder",
        tasks=("vectorization",),
        summary="A bidirectional LSTM that fits a Bézier curve to the points of a stroke.",
        paper=f'{AUTHORS}, "BézierSketch: A Generative Model for Scalable Vector Sketches", '
        "ECCV, 2020.",
        departures=(
            "This is the stroke encoder. The generator over whole curves is left out.",
            *DEPARTURES,
        ),
        tiny={**TINY, "hidden": 16},
    )


@hookimpl
def register_losses() -> Iterator[Loss]:
    yield Loss("ink-distance", objective="sketchzoo_curves.objective:InkDistance")


@hookimpl
def register_models() -> Iterator[ModelSpec]:
    for name in ("cloud2curve", "bezier-sketch"):
        yield ModelSpec(
            name,
            architecture=name,
            recipe=recipe(3, stage(2e-3, loss="ink-distance", batch_size=64, decay=0.9)),
            weights=embedded(name),
            notes=NOTES,
        )
