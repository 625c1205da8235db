"""What the two models share: everything but the network that fits one piece."""

from functools import partial
from typing import Annotated, Any

import msgspec
import numpy as np
import torch
from msgspec import Meta
from torch import Tensor

from sketchzoo.datasets import Dataset
from sketchzoo.errors import InputError, UnknownNameError
from sketchzoo.sketch import Preprocessing, Raster, StrokeSeq
from sketchzoo.tasks import Observations, Settings, Vectorizer
from sketchzoo_curves import cubics
from sketchzoo_curves.clouds import connected
from sketchzoo_curves.cubics import Points
from sketchzoo_curves.curves import Curves
from sketchzoo_curves.fitting import fitted
from sketchzoo_curves.pieces import Frame


class Lines(Preprocessing, frozen=True):
    """Strokes centred in the unit square. A picture is traced first."""

    def __call__(self, sketches: StrokeSeq | Raster) -> StrokeSeq:
        return sketches.trace().normalize()


class Fit(Settings, frozen=True):
    tolerance: Annotated[float, Meta(ge=0.001, le=1)] = 0.008
    """How far a curve may be from its ink, as a share of the drawing's longer side."""
    refinements: Annotated[int, Meta(ge=0, le=32)] = 2


class CurveFitter(Vectorizer):
    """`forward` takes pieces of `ink` in their `Frame`, [pieces, points, 2], and gives the control
    points of a cubic for each, [pieces, 4, 2]."""

    settings: Fit
    preprocessing: Lines

    def vectorize(
        self,
        source: Any,
        tolerance: float | None = None,
        refinements: int | None = None,
        fitter: str = "network",
        cloud: bool = False,
    ) -> Curves:
        """Each sketch as lines and cubics, in its own coordinates: for a picture, its pixels.

        `fitter="least-squares"` leaves the network out. With `cloud`, points have no order.
        """
        fitters = {"network": self.guess, "least-squares": cubics.least_squares}
        if str(fitter) not in fitters:
            raise UnknownNameError("fitter", str(fitter), fitters)
        if not isinstance(cloud, bool):
            raise InputError(f"got cloud={cloud!r}; expected true or false")
        fit = partial(fitted, fitter=fitters[fitter], **self._options(tolerance, refinements))
        return Curves(self.stored(self.views(source, connected) if cloud else source, fit))

    def _options(self, tolerance: float | None, refinements: int | None) -> dict[str, Any]:
        options = {
            "tolerance": self.settings.tolerance if tolerance is None else tolerance,
            "refinements": self.settings.refinements if refinements is None else refinements,
        }
        try:
            msgspec.convert({name: np.array(x).tolist() for name, x in options.items()}, Fit)
        except msgspec.ValidationError:
            raise InputError(
                "got tolerance={tolerance!r} and refinements={refinements!r}; expected a share of "
                "the drawing's size from 0.001 to 1, and 0 to 32 steps".format(**options)
            ) from None
        return options

    def guess(self, ink: Points) -> Points:
        """The network's cubic for each piece."""
        frame, result = Frame.of(ink), cubics.straight(ink)
        control = self(self.tensor(frame.inward(ink))).detach().cpu().numpy()
        result[:, 1:3] = frame.outward(cubics.unpaired(control[:, 1:3]))
        return result

    def tensor(self, ink: Points) -> Tensor:
        return torch.as_tensor(cubics.pairs(ink).astype(np.float32), device=self.device)

    def loss(self, ink: Tensor) -> Tensor:
        """[pieces]: the mean squared distance by which the paper trains."""
        raise NotImplementedError

    def redrawn(self, view: StrokeSeq) -> StrokeSeq:
        return fitted(view, self.guess, self.settings.tolerance, self.settings.refinements)

    def result(self, stored: StrokeSeq) -> Curves:
        return Curves(stored)

    def observe(self, examples: Dataset) -> Observations:
        truth, given = self.posed(examples)
        lines = given.trace()
        ways: dict[str, dict[str, Any]] = {
            "": {},
            ", least squares": {"fitter": "least-squares"},
        }
        return {
            metric + way: values
            for way, options in ways.items()
            for metric, values in self.compared(
                self.vectorize(lines, **options).control, truth
            ).items()
        }
