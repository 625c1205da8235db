"""FBin DAB-Net: a recogniser whose weights and activations are single bits."""

from collections.abc import Iterator

from sketchzoo import hookimpl
from sketchzoo.registry import QUICKDRAW_NOTE, Architecture, ModelSpec, embedded, recipe, stage


@hookimpl
def register_architectures() -> Iterator[Architecture]:
    yield Architecture(
        "dab-net",
        model="sketchzoo_dabnet.model:DABNet",
        tasks=("recognition",),
        summary="A convolutional network with two values in each filter, applied to signs.",
        paper='Prabhu et al., "Distribution-Aware Binarization of Neural Networks for Sketch '
        'Recognition", WACV, 2018.',
        departures=(
            "The network is a small one at 64 pixels, with a real-valued shortcut around each "
            "binary layer.",
            "The weights are stored as bits, but multiplied as floating-point numbers.",
            "Training uses Muon.",
        ),
        tiny={"width": 8, "layers": 1},
    )


@hookimpl
def register_models() -> Iterator[ModelSpec]:
    yield ModelSpec(
        "dab-net",
        architecture="dab-net",
        recipe=recipe(20, stage(4e-3, decay=0.9, weight_decay=0)),
        weights=embedded("dab-net"),
        notes=(QUICKDRAW_NOTE,),
    )
