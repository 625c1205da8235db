"""photo2sketch: a photo, drawn stroke by stroke."""

from typing import Annotated, Any, Literal, get_args

import numpy as np
import torch
from msgspec import Meta
from torch import Tensor, nn
from torch.nn.functional import adaptive_avg_pool2d, grid_sample

from sketchzoo import StrokeSeq
from sketchzoo.errors import LARGEST_SEED, UnknownNameError, whole_number
from sketchzoo.nn import (
    Memory,
    PenHead,
    PictureDecoder,
    SequenceDecoder,
    SequenceEncoder,
    UNet,
    patches,
)
from sketchzoo.nn.unrolling import unrolled
from sketchzoo.sketch import StepInput, ragged
from sketchzoo.sketch.ragged import Floats, Indices
from sketchzoo.sketch.steps import COLUMNS, JUMPED, PLACE, SPAN, STOP, from_steps
from sketchzoo.tasks import Config, Weight, Width, Widths
from sketchzoo_duet.held import Holder, Recognition
from sketchzoo_tosketch.model import SketchMaker, SketchSettings, agreement, singular

FEATURES, GRID, REBUILT = 24, 4, 16
TEMPERATURES = {"plain": 0.4, "close": 0.2}
Manner = Literal["plain", "close"]
MANNERS = get_args(Manner)


class StrokeSettings(SketchSettings, frozen=True):
    widths: Widths = (24, 48, 64)
    encoder: Width = 48
    decoder: Width = 256
    code: Width = 48
    points: Annotated[int, Meta(ge=4, le=1024)] = 72
    recognition: Recognition | None = None
    candidates: Annotated[int, Meta(ge=1, le=256)] = 64
    naming: Weight = 1.0
    """In choosing a plain sketch, how much Duet's chance of the class counts beside the edges."""


class Photo2Sketch(SketchMaker, Holder):
    """The pen starts in the middle of the photo, so a row's place says where on it the pen is."""

    settings: StrokeSettings

    def __init__(self, config: Config) -> None:
        super().__init__(config)
        s = self.settings
        self.recognizer = s.recognition.built(config) if s.recognition else None
        self.stepping = StepInput(self.preprocessing.size, max_points=s.points)
        self.photo_map = UNet(4 * 4, FEATURES, s.widths, 1)
        self.photo_code = nn.Linear(FEATURES * GRID**2, 2 * s.code)
        self.naming = nn.Linear(s.code, len(self.labels))
        self.manners = nn.Parameter(torch.zeros(len(MANNERS), s.code))
        self.sketch_code = SequenceEncoder(COLUMNS, s.encoder, 2 * s.code)
        self.photo_decoder = PictureDecoder(s.code, (32, 16), REBUILT, 3)
        self.decoder = SequenceDecoder(COLUMNS + FEATURES, s.decoder, s.code)
        self.head = PenHead(s.decoder, 10)

    def forward(self, photo: Tensor) -> Tensor:
        """The means of the photos' codes."""
        return self.look(photo)[0].chunk(2, dim=1)[0]

    def look(self, photo: Tensor) -> tuple[Tensor, Tensor]:
        """The means and log-variances of the codes, and the maps."""
        features = self.photo_map(patches(photo, 2)).float()
        return self.photo_code(adaptive_avg_pool2d(features, GRID).flatten(1)).float(), features

    def decode(
        self, rows: Tensor, code: Tensor, maps: Tensor, memory: Memory | None = None
    ) -> Tensor:
        """Several sketches in a row may share a map."""
        places = (rows[..., PLACE] * (2 / SPAN)).reshape(len(maps), 1, -1, 2)
        here = grid_sample(maps, places, align_corners=False).permute(0, 2, 3, 1)
        rows = torch.cat([rows, here.reshape(*rows.shape[:2], FEATURES)], dim=2)
        return self.head(self.decoder(rows, code, memory))

    def steps(self, sketches: StrokeSeq) -> tuple[Floats, Indices]:
        """Rows and actions of sketches in the photo's pixels, each after a dot in the middle."""
        size = self.preprocessing.size
        simple = sketches.simplify(size / 90, self.settings.points - 1)
        points = np.insert(simple.points, simple.point_offsets[:-1], size / 2, axis=0)
        lengths = np.insert(np.diff(simple.stroke_offsets), simple.sketch_offsets[:-1], 1)
        counts = np.diff(simple.sketch_offsets) + 1
        return self.stepping.steps(StrokeSeq.from_lengths(points, lengths, counts))

    def translate(self, source: Any, manner: Manner = "plain", seed: int = 0) -> StrokeSeq:
        """A sketch of each photo, in the pixels of what `view` gives.

        A plain one is a doodle that is easy to name, and a close one follows the photo more.
        """
        if manner not in MANNERS:
            raise UnknownNameError("manner", str(manner), MANNERS)
        seed = whole_number("seed", seed, 0, LARGEST_SEED)
        photos = (x for chunk in self.views(source) for x in self.inputs(chunk.sketches)["photo"])
        return StrokeSeq.concat([self._best(photo[None], manner, seed) for photo in photos])

    def chance(self, sketches: StrokeSeq, label: str) -> Floats:
        """That Duet sees this class in each. It is 1 for all where no Duet knows the class."""
        [known] = self.recognizer.find_labels([singular(label)]) if self.recognizer else [-1]
        return self.recognized(sketches)[:, known] if known >= 0 else np.ones(len(sketches), "f4")

    def _best(self, photo: Tensor, manner: Manner, seed: int) -> StrokeSeq:
        rng = torch.Generator(self.device).manual_seed(seed)
        s, size = self.settings, self.preprocessing.size
        rows = photo.new_zeros(s.candidates, 1, COLUMNS)
        rows[..., JUMPED] = 1
        start = rows, torch.full((s.candidates, 1), STOP, device=self.device)
        with self.answering(1):
            outputs, maps = self.look(photo)
            code = outputs[:, : s.code]
            label = self.labels[int(self.naming(code).argmax())]
            code = code + self.manners[MANNERS.index(manner)]

            def decode(rows: Tensor, codes: Tensor, memory: Memory) -> Tensor:
                return self.decode(rows, codes, maps, memory)

            steps = unrolled(
                decode, code.expand(s.candidates, -1), start, s.points, TEMPERATURES[manner], rng
            )
        drawn = from_steps(*(each.cpu().numpy() for each in steps))
        drawn = drawn.keep_points(ragged.positions(drawn.point_offsets) > 0)
        drawn = drawn.replace(points=(drawn.points / SPAN + 0.5) * size)
        ink = drawn.render(size, self.preprocessing.pen, fit=False).pixels[:, 0]
        merit = agreement(ink, np.broadcast_to((photo[0, 3] == 1).float().cpu().numpy(), ink.shape))
        merit += s.naming * (manner == "plain") * self.chance(drawn, label)
        return drawn[int(merit.argmax())].replace(label=[label], canvas=[(size, size)])

    def answer(self, source: Any) -> Floats:
        return torch.cat([rows for _, rows in self.outputs(source)]).numpy()
