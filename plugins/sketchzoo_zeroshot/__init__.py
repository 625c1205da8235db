"""Three ways to search for classes that training never saw."""

from collections.abc import Iterator

from sketchzoo import hookimpl
from sketchzoo.registry import (
    FROZEN,
    SKETCHY_NOTE,
    SKETCHY_UNSEEN,
    TINY_BACKBONE,
    Architecture,
    Loss,
    ModelSpec,
    embedded,
    passes,
    stage,
)

RESIDUAL = "The head adds a correction to the backbone's features, which keeps what they know."
NOTE = (
    "Sketchy's 21 unseen classes are kept out of its training, and it starts from no model of the "
    "zoo. The backbone learnt from photos without labels, which may show those classes."
)
TRAINING = {"doodle2search": (6, 5e-4), "sake": (6, 5e-4), "sem-pcyc": (8, 1e-4)}
"""The passes and the learning rate."""


@hookimpl
def register_architectures() -> Iterator[Architecture]:
    yield Architecture(
        "doodle2search",
        model="sketchzoo_zeroshot.doodle:Doodle2Search",
        tasks=("embedding",),
        summary="Two towers with attention, trained on triplets, word vectors and a domain critic.",
        paper='Dey, Riba, Dutta, Lladós and Song, "Doodle to Search: Practical Zero-Shot '
        'Sketch-based Image Retrieval", CVPR, 2019.',
        departures=(FROZEN, RESIDUAL, "The word vectors are MiniLM's."),
        tiny={**TINY_BACKBONE, "words": None},
    )
    yield Architecture(
        "sake",
        model="sketchzoo_zeroshot.sake:Sake",
        tasks=("embedding",),
        summary="One tower, told the domain, that learns the classes and keeps ImageNet's.",
        paper='Liu, Xie, Wang and Yuille, "Semantic-Aware Knowledge Preservation for Zero-Shot '
        'Sketch-Based Image Retrieval", ICCV, 2019.',
        departures=(
            FROZEN,
            RESIDUAL,
            "The teacher is ResNet-18. A class's prior is the teacher's mean answer to its photos, "
            "not a likeness in WordNet.",
        ),
        tiny={**TINY_BACKBONE, "teacher": "test_resnet"},
    )
    yield Architecture(
        "sem-pcyc",
        model="sketchzoo_zeroshot.cycles:SemPcyc",
        tasks=("embedding",),
        summary="Generators from sketches and photos to a space of meanings, and back.",
        paper='Dutta and Akata, "Semantically Tied Paired Cycle Consistency for Zero-Shot '
        'Sketch-based Image Retrieval", CVPR, 2019.',
        departures=(
            FROZEN,
            "The side information is MiniLM's word vectors, with no hierarchy.",
            "The two sides share a linear path, beside a small generator each.",
        ),
        tiny={**TINY_BACKBONE, "words": None, "dimensions": 16},
    )


@hookimpl
def register_losses() -> Iterator[Loss]:
    yield Loss("doodle2search", objective="sketchzoo_zeroshot.doodle:DoodleLoss")
    yield Loss("sake", objective="sketchzoo_zeroshot.sake:Preservation")
    yield Loss("sem-pcyc", objective="sketchzoo_zeroshot.cycles:Cycles")


@hookimpl
def register_models() -> Iterator[ModelSpec]:
    for name, (epochs, rate) in TRAINING.items():
        only = stage(rate, loss=name, optimizer="adamw", batch_size=128)
        yield ModelSpec(
            name,
            architecture=name,
            recipe=passes(epochs, only) | {"without": SKETCHY_UNSEEN},
            weights=embedded(name),
            notes=(NOTE, SKETCHY_NOTE),
        )
