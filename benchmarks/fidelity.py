"""How near QuickDraw's recipes and tracing come to the originals, and what tracing costs a model.

    python benchmarks/fidelity.py QUICKDRAW_FOLDER [--model mgt-large] [--per-class 10]

The folder holds test/<class>.bin.gz, and test-raw.ndjson.gz with drawings as the pen recorded them
that are also in test-unfiltered.ndjson.gz as Google simplified them.
"""

import argparse
from pathlib import Path

import numpy as np

import sketchzoo
from sketchzoo import StrokeSeq
from sketchzoo.sketch.rendering import default_pen, place

SPACING = 0.25
AT_ONCE = 256


def chamfer(ours, theirs):
    """The mean over sketches of the distance from each one's ink to the other's, both ways."""

    def one_way(source, target):
        a, b = source.resample(1).points, target.resample(SPACING).points.astype(float)
        squared = (a**2).sum(axis=1, dtype=float)[:, None] - 2 * a @ b.T + (b**2).sum(axis=1)
        return np.sqrt(squared.min(axis=1).clip(0)).mean()

    pairs = zip(ours, theirs, strict=True)
    return np.mean([(one_way(a, b) + one_way(b, a)) / 2 for a, b in pairs])


def traced(sketches, draw):
    parts = range(0, len(sketches), AT_ONCE)
    return StrokeSeq.concat([draw(sketches[start : start + AT_ONCE]).trace() for start in parts])


def accuracy(model, sketches, truth):
    return np.mean(truth == [labels[0] for labels in model.predict(sketches, top_k=1).labels])


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("root", type=Path)
    parser.add_argument("--model", help="also measure this recogniser's accuracy")
    parser.add_argument("--split", default="test")
    parser.add_argument("--per-class", type=int, default=10)
    arguments = parser.parse_args()

    raw = sketchzoo.read(arguments.root / "test-raw.ndjson.gz")
    simplified = sketchzoo.read(arguments.root / "test-unfiltered.ndjson.gz")
    row = {key: index for index, key in enumerate(simplified.key)}
    twins = simplified[[row[key] for key in raw.key]]
    distance = chamfer(raw.preset("quickdraw"), twins)
    print(f"simplification against Google's, {len(raw):,} drawings: {distance:.2f} px")

    files = sorted((arguments.root / arguments.split).glob("*.bin.gz"))
    classes = [sketchzoo.read(file)[: arguments.per_class] for file in files]
    names = [file.name.removesuffix(".bin.gz") for file in files]
    truth = np.repeat(names, [len(each) for each in classes])
    sketches = StrokeSeq.concat(classes)
    forms = {
        "strokes": sketches,
        "traced from 256 px": traced(sketches, lambda part: part.render(256)),
    }
    distance = chamfer(forms["traced from 256 px"], place(sketches, 256, default_pen(256)))
    print(f"rendered at 256 px and traced, {len(sketches):,} drawings: {distance:.2f} px")

    if arguments.model:
        model = sketchzoo.load(arguments.model)
        forms["traced from 256 px, 12 px pen"] = traced(sketches, lambda part: part.render(256, 12))
        forms["traced from 28 px"] = traced(sketches, lambda part: part.preset("quickdraw-bitmap"))
        for name, form in forms.items():
            print(f"top-1, {name}: {accuracy(model, form, truth):.1%}")
        for name, form in {"as the pen recorded them": raw, "simplified by Google": twins}.items():
            print(f"top-1, test-raw {name}: {accuracy(model, form, twins.label):.1%}")


if __name__ == "__main__":
    main()
