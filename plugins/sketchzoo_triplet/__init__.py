"""Triplet networks that find the very photo that a sketch shows."""

from collections.abc import Iterator

from sketchzoo import hookimpl
from sketchzoo.registry import (
    Architecture,
    Loss,
    ModelSpec,
    embedded,
    passes,
    stage,
)

CHANGES = [
    {"name": "global-mls", "options": {"amount": 0.03}},
    {"name": "remove-strokes", "options": {"p": 0.5, "share": 0.3}},
    {"name": "rotate", "options": {"degrees": 4}},
]
OBJECTS = {"size": 128, "pen": 1.5, "frame": "stretched"}
TINY = {"channels": (8, 8, 8), "blocks": (0, 0, 0), "depth": 8, "grid": 3}


@hookimpl
def register_architectures() -> Iterator[Architecture]:
    yield Architecture(
        "triplet-sbir",
        model="sketchzoo_triplet.model:TripletNetwork",
        tasks=("embedding",),
        summary="One convolutional network for sketches and for the edge maps of photos.",
        paper='Yu, Liu, Song, Xiang, Hospedales and Loy, "Sketch Me That Shoe", CVPR, 2016. Its '
        "settings also give the attention of Song et al. (ICCV, 2017) and the Sketchy network "
        "(Sangkloy et al., SIGGRAPH, 2016).",
        departures=(
            "The network is the start of Duet's picture encoder. The edges are Canny's.",
            "The vector is a small feature map, with no fully connected layer, from two views.",
            "Besides people's triplets, the nearest wrong photos of a batch are negatives.",
            "Training bends each sketch and its photo alike, which makes new pairs.",
        ),
        tiny=TINY,
    )
    yield Architecture(
        "on-the-fly",
        model="sketchzoo_triplet.early:OnTheFly",
        tasks=("embedding",),
        summary="A policy that moves an unfinished sketch's vector towards the photo it will show.",
        paper='Bhunia, Yang, Hospedales, Xiang and Song, "Sketch Less for More: On-the-Fly '
        'Fine-Grained Sketch Based Image Retrieval", CVPR, 2020.',
        departures=(
            "The policy adds to the starting model's vector, along the photos' main directions.",
            "It learns by REINFORCE, with the mean of many tries as the baseline. The reward is "
            "minus the logarithm of the rank, not its inverse.",
            "An unfinished sketch fills the picture, since its final size is not known yet.",
        ),
        tiny={**TINY, "actions": 8},
    )


@hookimpl
def register_losses() -> Iterator[Loss]:
    yield Loss("triplets", objective="sketchzoo_triplet.objective:Triplets")
    yield Loss("early-ranks", objective="sketchzoo_triplet.reward:EarlyRanks")


@hookimpl
def register_models() -> Iterator[ModelSpec]:
    options = {"views": 6, "augmentations": CHANGES, "bend": 0.07}
    fine = passes(55, stage(2e-3, loss="triplets", options=options, batch_size=64))
    yield ModelSpec(
        "triplet-sbir",
        architecture="triplet-sbir",
        preprocessing=OBJECTS,
        recipe=fine,
        init="duet-base",
        weights=embedded("triplet-sbir"),
        published={"acc@1, shoes": 0.3913, "acc@1, chairs": 0.6907},
        notes=("One model serves shoes and chairs, each on a plain background.",),
    )
    yield ModelSpec(
        "triplet-sbir-attention",
        architecture="triplet-sbir",
        settings={"attention": True},
        preprocessing=OBJECTS,
        recipe=fine,
        init="duet-base",
    )
    yield ModelSpec(
        "triplet-sbir-sketchy",
        architecture="triplet-sbir",
        settings={"sharing": "heterogeneous", "edges": False, "grid": 2, "depth": 128},
        preprocessing={"size": 112, "pen": 1.5},
        recipe=passes(30, stage(2e-3, loss="triplets", options={"classes": 10}, batch_size=128)),
        init="duet-base",
    )
    options = {"views": 30, "augmentations": CHANGES}
    early = stage(2e-3, loss="early-ranks", options=options, optimizer="adamw", weight_decay=0.1)
    yield ModelSpec(
        "on-the-fly",
        architecture="on-the-fly",
        preprocessing=OBJECTS,
        recipe=passes(200, early),
        init="triplet-sbir",
        weights=embedded("on-the-fly"),
        notes=(
            "QMUL's sketches are pictures, so the order of their strokes is the tracer's, not the "
            "drawer's. The starting model is triplet-sbir.",
        ),
    )
