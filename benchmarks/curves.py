"""The learnt curve fitters against least squares, with and without refinement.

    python benchmarks/curves.py QUICKDRAW_FOLDER [--split SPLIT] [--models MODEL ...]

Every fitter gets the same lines: up to 1,000 drawings as they are, and then traced from pictures
of 256 pixels. "One cubic" is the median of the greatest error in pixels on the same bent pieces
between corners, with no further cutting.
"""

import argparse
import time

import numpy as np

import sketchzoo
from sketchzoo_curves import cubics
from sketchzoo_curves.curves import ANCHOR
from sketchzoo_curves.pieces import Track

COUNT, PAGE = 1000, 256

parser = argparse.ArgumentParser()
parser.add_argument("data")
parser.add_argument("--split", default="test-raw")
parser.add_argument("--models", nargs="+", default=["cloud2curve", "bezier-sketch"])
given = parser.parse_args()

models = [*map(sketchzoo.load, given.models)]
first, data = models[0], sketchzoo.datasets.load("quickdraw", given.data, given.split)
truth = first.posed(data[:: max(len(data) // COUNT, 1)][:COUNT])[0]
fitters = [(model.config.name, model, "network", model.guess) for model in models]
fitters.append(("least squares", first, "least-squares", cubics.least_squares))


def bent_pieces(lines):
    track, tolerance = Track(lines), first.settings.tolerance * PAGE
    ink = track.ink(track.between_corners(tolerance))
    return ink[cubics.errors(cubics.straight(ink), ink)[0] > tolerance]


def row(*cells):
    print("|", " | ".join(cells), "|", flush=True)


def measured(stored):
    if stored.part is None:
        stored = stored.replace(part=np.full(len(stored.points), ANCHOR))
    means = first.score(first.compared(stored, truth))
    return f"{means['chamfer distance (px)']:.3f}", f"{means['size (numbers a sketch)']:.1f}"


row("Input", "Fitter", "Refinements", "One cubic", "Chamfer (px)", "Numbers", "Drawings a second")
row(*["---"] * 7)
for kind, lines in (("strokes", truth), ("pictures", truth.render(PAGE, fit=False).trace())):
    ink = bent_pieces(lines)
    row(kind, "none: the points", "", "", *measured(lines), "")
    row(kind, "none: simplified by 1 px", "", "", *measured(lines.simplify(1)), "")
    for name, model, fitter, guess in fitters:
        with model.answering(len(ink)):
            guessed = guess(ink)
        for steps in (0, model.settings.refinements):
            error = np.median(cubics.errors(cubics.refined(guessed, ink, steps), ink)[0])
            began = time.perf_counter()
            curves = model.vectorize(lines, refinements=steps, fitter=fitter)
            speed = len(lines) / (time.perf_counter() - began)
            row(kind, name, str(steps), f"{error:.2f}", *measured(curves.control), f"{speed:.0f}")
