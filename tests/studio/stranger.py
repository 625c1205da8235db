"""Someone else's task and model, of which the studio knows nothing."""

from typing import Annotated, Literal

from msgspec import Meta

from faulty_models import Sound
from sketchzoo import StrokeSeq
from sketchzoo.registry import Architecture, ModelSpec, Task
from sketchzoo.sketch import traced

MARKUP = "<img src=x onerror=alert(1)>"
LABELS = [MARKUP, "<b>bold"]


class Mirror(Sound):
    def mirror(
        self,
        source,
        axis: Literal["x", "y"] = "x",
        copies: Annotated[int, Meta(ge=1, le=3)] = 1,
        steps: int = 50,
        log: str = "",
    ) -> StrokeSeq:
        strokes = traced(source)
        points = strokes.points.copy()
        points[:, "xy".index(axis)] *= -1
        return strokes.replace(points=points)[[0] * copies]


ANNOUNCED = {
    "tasks": [Task("mirroring", interface=f"{__name__}:Mirror", calls=("mirror",))],
    "architectures": [
        Architecture("mirror", model=f"{__name__}:Mirror", tasks=("recognition", "mirroring"))
    ],
    "models": [ModelSpec("untrained-mirror", architecture="mirror")],
}
