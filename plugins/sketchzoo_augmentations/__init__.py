"""Random changes to sketches, for training and for testing robustness."""

from collections.abc import Iterator

from sketchzoo import hookimpl
from sketchzoo.registry import Augmentation

NAMES = {
    "affine": ("mirror", "upend", "rotate", "shift", "scale"),
    "pen": ("dilate", "retrace"),
    "order": ("remove-strokes", "shuffle-strokes", "reverse-strokes", "scramble", "stop-early"),
    "mls": ("local-mls", "global-mls"),
    "pieces": ("bezier-pivots", "mean-strokes"),
    "clutter": ("noise-strokes", "paste-patch"),
}
STROKES_ONLY = (*NAMES["order"], "retrace")


@hookimpl
def register_augmentations() -> Iterator[Augmentation]:
    for module, names in NAMES.items():
        for name in names:
            function = f"{__name__}.{module}:{name.replace('-', '_')}"
            yield Augmentation(name, function=function, pictures=name not in STROKES_ONLY)
