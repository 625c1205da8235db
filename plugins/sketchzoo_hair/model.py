"""The three networks, and the way from a sketch through them to strands."""

from numbers import Real
from typing import Annotated, Any

import numpy as np
import torch
from msgspec import Meta
from torch import Tensor, nn
from torch.nn.functional import adaptive_avg_pool3d, normalize

from sketchzoo import InputError, StrokeSeq
from sketchzoo.datasets import Dataset
from sketchzoo.errors import LARGEST_SEED, whole_number
from sketchzoo.nn import UNet
from sketchzoo.sketch.ragged import Floats
from sketchzoo.tasks import Arrays, Config, Depth, Modeler, Observations, Settings, Widths
from sketchzoo_hair import fields
from sketchzoo_hair.bust import outside
from sketchzoo_hair.growing import grow
from sketchzoo_hair.hair import Hair
from sketchzoo_hair.hints import curl_of, hints
from sketchzoo_hair.pages import HairInput, Page, head
from sketchzoo_hair.strands import curled

MOST_STRANDS = 20_000
FEWEST_PIXELS = 0.01
"""The share of the page that a contour must hold."""
SURE = 12.0
"""The logit of a cell that is known to be empty."""
SIDE_VIEW = 90.0
NAPE = 0.14
"""Hidden hair may reach down to here, or as far as the contour does."""


class HairSettings(Settings, frozen=True):
    grain: Annotated[int, Meta(ge=2, le=32)] = 8
    """The volume has 5 × 7 × 5 times this many cells."""
    flat: Widths = (24, 48, 64)
    deep: Widths = (48, 64, 96)
    """The widths of the network that makes a view, and of the two that make volumes."""
    blocks: Depth = 2


class DeepSketchHair(Modeler):
    """A network gives a volume as a logit of hair and a direction: [4, depth, height, width]."""

    settings: HairSettings
    preprocessing: HairInput
    batch_size = 8
    validated_on = 24

    def __init__(self, config: Config) -> None:
        super().__init__(config)
        s, self.grid = self.settings, fields.Grid(self.settings.grain)
        layers, width = self.grid.shape[0], s.deep[0]
        self.s2o = UNet(6, 2, s.flat, s.blocks)
        self.o2v = UNet(6, 4 * layers, s.deep, s.blocks)
        self.v2v = nn.ModuleDict(
            {
                "squeeze": nn.Conv2d(3 * layers, width, 1),
                "unet": UNet(width + 6, 4 * layers, s.deep, s.blocks),
            }
        )

    def tensors(self, view: StrokeSeq, turns: list[float] | None = None) -> Arrays:
        turns = turns or [0] * len(view)
        pages = [hints(Page.of(one), self.grid, t) for one, t in zip(view, turns, strict=True)]
        return {
            "hint": np.stack(pages),
            "depth": torch.stack([*map(self.grid.depth, turns)])[:, None],
        }

    def forward(self, hint: Tensor, depth: Tensor) -> Tensor:
        """[sketches, 3, height, width] and the bust's depth, to volumes."""
        return field(self.lift(self.orient(hint, depth), hint, depth))

    def orient(self, hint: Tensor, depth: Tensor) -> Tensor:
        """S2ONet: a direction at every pixel, also beyond the contour."""
        return normalize(self.s2o(self._with_bust(hint, depth)).float())

    def lift(self, view: Tensor, hint: Tensor, depth: Tensor) -> Tensor:
        """O2VNet."""
        raw = self.o2v(self._with_bust(masked(view, hint), depth))
        return self._cut(raw, hint, depth)

    def edit(self, volume: Tensor, view: Tensor, hint: Tensor, depth: Tensor) -> Tensor:
        """V2VNet, on a volume that is already turned to the new view."""
        old = self.v2v["squeeze"](volume.flatten(1, 2))
        new = self._with_bust(masked(view, hint), depth)
        raw = self.v2v["unet"](torch.cat([old, new.to(old)], dim=1))
        kept = torch.cat([4 * fields.fullness(volume) - 2, volume], dim=1)
        return self._cut(raw + kept.flatten(1, 2), hint, depth)

    def edited(self, volume: Tensor, turn: float, hint: Tensor, depth: Tensor) -> Tensor:
        """`edit`, from the front view and back to it."""
        turns = [turn] * len(volume)
        made = self.edit(fields.turned(volume, turns), self.orient(hint, depth), hint, depth)
        return fields.turned(field(made), [-turn] * len(volume))

    def _with_bust(self, page: Tensor, depth: Tensor) -> Tensor:
        axes = [torch.linspace(-1, 1, size, device=page.device) for size in page.shape[2:]]
        places = torch.stack(torch.meshgrid(*axes, indexing="ij")).expand(len(page), -1, -1, -1)
        return torch.cat([page, 2 - 2 * depth / self.grid.shape[0], places], dim=1)

    def _cut(self, raw: Tensor, hint: Tensor, depth: Tensor) -> Tensor:
        raw = raw.float().contiguous().unflatten(1, (4, -1))
        stray = fields.before(depth, raw.shape[2]) & (hint[:, 2:, None] == 0)
        return torch.cat([raw[:, :1].masked_fill(stray, -SURE), raw[:, 1:]], dim=1)

    def backdrop(self) -> StrokeSeq:
        return head()

    def build(
        self,
        source: Any,
        second: Any = None,
        turn: Annotated[float, Meta(ge=-180, le=180)] = SIDE_VIEW,
        strands: Annotated[int, Meta(ge=1, le=MOST_STRANDS)] = 3000,
        seed: int = 0,
    ) -> Hair:
        """Hair from a sketch of its front, edited by a `second` one of the head after a `turn`.

        The turn is in degrees, and at 90 the face looks to the right.
        """
        strands = whole_number("strands", strands, 1, MOST_STRANDS)
        rng = np.random.default_rng(whole_number("seed", seed, 0, LARGEST_SEED))
        if not (isinstance(turn, Real) and -180 <= float(turn) <= 180):
            raise InputError(f"got turn={turn!r}; expected -180 to 180 degrees")
        views = [self._one(source), *([] if second is None else [self._one(second)])]
        with self.answering(1):
            volume = self(**self.inputs(views[0]))
            for view in views[1:]:
                volume = self.edited(volume, turn, **self.on_device(self.tensors(view, [turn])))
        pages = [*map(Page.of, views)]
        lowest = max(NAPE, *(float(loop[:, 1].max()) for page in pages for loop in page.loops))
        trimmed = volume[0].cpu().numpy() * (self.grid.axis(1) < lowest)[:, None]
        grown = grow(trimmed, self.grid, strands, rng)
        if curls := [*filter(None, map(curl_of, pages))]:
            grown = outside(curled(grown, *curls[-1], rng), 0)
        return Hair(grown * np.array([1, -1, -1], np.float32))

    def _one(self, source: Any) -> StrokeSeq:
        view: Any = next(pieces := self.views(source)).sketches
        if len(view) > 1 or next(pieces, None):
            raise InputError("got several drawings; expected one of a hairstyle")
        if hints(Page.of(view), self.grid, SIDE_VIEW)[2].mean() < FEWEST_PIXELS:
            raise InputError("the contour encloses next to nothing; draw it around the hair")
        return view

    def answer(self, source: Any) -> Floats:
        def summed_up(**inputs: Tensor) -> Tensor:
            return adaptive_avg_pool3d(self(**inputs), 2).flatten(1)

        return torch.cat([rows for _, rows in self.outputs(source, summed_up)]).numpy()

    def observe(self, examples: Dataset) -> Observations:
        """From the front alone, and after an edit from the side."""
        if "style" not in examples.extras:
            raise InputError(f"{examples.origin.name} has no hair; see docs/hair.md")
        rows = []
        for style in examples.extras["style"]:
            true = style.volume(self.grid)[None].to(self.device)
            first = self.inputs(self.view(style.sketch()))
            second = self.on_device(self.tensors(self.view(style.sketch(SIDE_VIEW)), [SIDE_VIEW]))
            with self.answering(1):
                view, one = self.orient(**first), self(**first)
                two = self.edited(one, SIDE_VIEW, **second)
            rows.append(
                {
                    "IoU": fields.overlap(one, true),
                    "angle in 2D (degrees)": fields.degrees(
                        view, fields.viewed(true, first["depth"])
                    ),
                    "angle in 3D (degrees)": fields.degrees(one, true),
                    "IoU, two views": fields.overlap(two, true),
                    "angle in 3D, two views (degrees)": fields.degrees(two, true),
                }
            )
        return {name: np.array([float(row[name]) for row in rows]) for name in rows[0]}


def masked(view: Tensor, hint: Tensor) -> Tensor:
    return torch.cat([view * hint[:, 2:], hint[:, 2:]], dim=1)


def field(raw: Tensor) -> Tensor:
    """A network's volume as vectors whose length is the chance of hair."""
    ways = raw[:, 1:]
    return ways * (raw[:, :1].sigmoid() * (ways.square().sum(1, keepdim=True) + 1e-6).rsqrt())
