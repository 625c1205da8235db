"""MGT's rivals, which have one graph over the pen's points: GCN, GAT and a plain Transformer."""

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

# Name: class, summary, and the published top-1 and top-5.
PUBLISHED = {
    "gcn": ("GCN", "Each pen point adds up its neighbours along the strokes.", 0.6800, 0.8869),
    "gat": ("GAT", "Each pen point attends to its neighbours along the strokes.", 0.6977, 0.8952),
    "transformer": ("Transformer", "Each pen point attends to all the others.", 0.5249, 0.7802),
}
DEPARTURES = (
    "Sketches are packed, not padded, so batch norm's statistics cover real points only.",
    "A sketch is centred, scaled to lie between -1 and 1, and simplified to at most 100 points.",
    "Training uses Muon and no dropout.",
)
UNION = "The paper does not name the graph. Ours is the union of MGT's three."


@hookimpl
def register_architectures() -> Iterator[Architecture]:
    for name, (model, summary, *_) in PUBLISHED.items():
        yield Architecture(
            name,
            model=f"sketchzoo_singlegraph.model:{model}",
            tasks=("recognition",),
            summary=summary,
            paper=SURVEY,
            departures=DEPARTURES if name == "transformer" else (UNION, *DEPARTURES),
            tiny={"width": 8, "layers": 1},
        )


@hookimpl
def register_models() -> Iterator[ModelSpec]:
    for name, (_, _, *figures) in PUBLISHED.items():
        yield ModelSpec(
            name,
            architecture=name,
            settings={"width": 256},
            recipe=recipe(240, stage(1e-3)),
            published=quickdraw_414k(*figures),
        )
    yield ModelSpec(
        "gcn-small",
        architecture="gcn",
        settings={"width": 64},
        recipe=recipe(20, stage(6e-3)),
        weights=embedded("gcn-small"),
        published=quickdraw_414k(*PUBLISHED["gcn"][2:]),
        notes=("It is a quarter as wide as the published one.", QUICKDRAW_NOTE),
    )
