"""What a translator promises besides."""

from sketchzoo.sketch import Raster
from sketchzoo.testing.subject import Subject, TaskChecks, require


def check_each_sketch_gets_a_result(subject: Subject) -> None:
    """Whether it comes as strokes, or as a picture of any size."""
    sketches = subject.sketches
    results = subject.model.translate([sketches[0], sketches[1].render(61), sketches[2].render(90)])
    require(len(results) == 3, f"3 sketches gave {len(results)} results")
    pictures = [each for each in results if isinstance(each, Raster)]
    in_range = all(each.pixels.min() >= 0 and each.pixels.max() <= 1 for each in pictures)
    require(in_range, "a pixel is not from 0 to 1")


CHECKS = TaskChecks(
    checks=(check_each_sketch_gets_a_result,), goal=lambda before, after: after >= before + 0.1
)
