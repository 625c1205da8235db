"""What a hashing model promises besides."""

import dataclasses

import numpy as np

from sketchzoo.testing import embedding
from sketchzoo.testing.subject import Subject, require


def check_short_codes_start_the_longest(subject: Subject) -> None:
    model, sketches = subject.model, subject.sketches
    longest = model.hash(sketches)
    for bits in model.lengths:
        code = model.hash(sketches, bits=bits)
        require(code.shape == (len(sketches), bits // 8), f"{bits} bits have shape {code.shape}")
        require(np.array_equal(code, longest[:, : bits // 8]), f"{bits} bits are another code")


CHECKS = dataclasses.replace(
    embedding.CHECKS, checks=(*embedding.CHECKS.checks, check_short_codes_start_the_longest)
)
