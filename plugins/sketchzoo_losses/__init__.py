"""Losses that shape any recogniser's features, beside its cross-entropy."""

from collections.abc import Iterator

from sketchzoo import hookimpl
from sketchzoo.registry import Loss


@hookimpl
def register_losses() -> Iterator[Loss]:
    yield Loss("sketch-center", objective="sketchzoo_losses.center:SketchCenter")
    yield Loss("bayesian-risk", objective="sketchzoo_losses.risk:BayesianRisk")
