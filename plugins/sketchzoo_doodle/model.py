"""The Q-network, and copying with it."""

from typing import Annotated

import numpy as np
import torch
from msgspec import Meta
from torch import Tensor, nn

from sketchzoo import Raster, StrokeSeq
from sketchzoo.datasets import Dataset
from sketchzoo.nn import dense
from sketchzoo.sketch import Preprocessing
from sketchzoo.sketch.rendering import inner_side
from sketchzoo.tasks import Config, Observations, Settings, Vectorizer, Width
from sketchzoo.tasks.vectorization import fidelity, restored
from sketchzoo_doodle.easel import GLOBAL, LOCAL, MOVES, PEN, Easel
from sketchzoo_doodle.playing import Episodes, play

TEMPERATURE = 0.1
"""The reward that one unit of a logit stands for."""
STAIRS = 0.7
"""The pen stops on whole pixels, so bends of up to so many are taken out of a copy."""
GRAIN = 4096


class PageInput(Preprocessing, frozen=True):
    """The picture that the agent copies. A caller's picture is traced and drawn again."""

    size: Annotated[int, Meta(ge=64, le=256, multiple_of=32)] = 192

    def __call__(self, sketches: StrokeSeq | Raster) -> Raster:
        view = sketches.trace().normalize(GRAIN)
        # Rounding errors would otherwise tip a choice, and with it all the later ones.
        return view.replace(points=view.points.round()).render(self.size, PEN)


class DoodleSettings(Settings, frozen=True):
    width: Width = 448


class Doodler(Vectorizer):
    settings: DoodleSettings
    preprocessing: PageInput
    few = 256
    validated_on = 64

    def __init__(self, config: Config) -> None:
        super().__init__(config)
        width = self.settings.width
        self.near, self.far = dense(LOCAL, width), dense(GLOBAL, width // 2)
        joined = width + width // 2
        self.value = nn.Sequential(dense(joined, 64), nn.Linear(64, 1))
        self.choose = nn.Sequential(
            dense(joined, width), dense(width, width), nn.Linear(width, 2 * MOVES)
        )

    def forward(self, seen: Tensor) -> tuple[Tensor, Tensor]:
        """Each action's logit, and its Q-value. Both rank the actions alike."""
        near, far = seen.split([LOCAL, GLOBAL], dim=1)
        joined = torch.cat([self.near(near), self.far(far)], dim=1)
        logits = self.choose(joined).float()
        advantages = TEMPERATURE * (logits - logits.amax(1, keepdim=True))
        return logits, self.value(joined).float() + advantages

    def easel(self, sketches: StrokeSeq | Raster | list[StrokeSeq | Raster]) -> Easel:
        """A blank page for each sketch, on the model's device."""
        return Easel.facing(torch.as_tensor(self.view(sketches).pixels[:, 0], device=self.device))

    def episodes(self, view: StrokeSeq) -> Episodes:
        return play(self.easel(view), lambda easel: self(easel.seen())[0])

    def redrawn(self, view: StrokeSeq) -> StrokeSeq:
        return self._lines(self.episodes(view))

    def _lines(self, episodes: Episodes) -> StrokeSeq:
        lines, size = episodes.strokes().simplify(STAIRS), self.preprocessing.size
        return lines.replace(points=(lines.points - size / 2) / inner_side(size, PEN) + 0.5)

    def observe(self, examples: Dataset) -> Observations:
        size = self.batch_size
        parts = [self._observe(examples[at : at + size]) for at in range(0, len(examples), size)]
        return {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}

    def _observe(self, examples: Dataset) -> Observations:
        """The task's metrics, and how the episodes went."""
        truth, pictures = self.posed(examples)
        given = pictures.trace()
        with self.answering(len(given)):
            episodes = self.episodes(given)
        lines = restored(self._lines(episodes), given)
        return fidelity(lines, truth) | {
            "size (numbers a sketch)": 2.0 * np.diff(lines.point_offsets),
            "finished": 1.0 * episodes.finished,
            "length (steps a sketch)": 1.0 * episodes.steps,
            "lifts (strokes a sketch)": 1.0 * np.diff(lines.sketch_offsets),
        }
