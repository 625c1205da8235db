"""A recogniser's top-1 accuracy on the same drawings in other forms, and on other people's.

    python benchmarks/duet_accuracy.py MODEL QUICKDRAW_FOLDER TU_BERLIN_FOLDER [--onnx]

Use `--split val` while you tune a model.
"""

import argparse
import tempfile
from pathlib import Path

import numpy as np
from PIL import Image

import sketchzoo


def best(model, source):
    return model.find_labels([labels[0] for labels in model.predict(source, top_k=1).labels])


def as_png_files(sketches, folder):
    for number, sketch in enumerate(sketches):
        grey = (255 * (1 - sketch.render(256).pixels[0, 0])).round().astype(np.uint8)
        Image.fromarray(grey).save(folder / f"{number}.png", compress_level=1)
        yield folder / f"{number}.png"


def in_onnx(model, sketches, folder):
    """The best label by each exported graph. Sketches of like length share a batch."""
    import onnxruntime

    from sketchzoo_onnx.exporting import export

    export(model, folder)
    order = np.argsort(np.diff(sketches.point_offsets))
    batches = [sketches[rows] for rows in np.array_split(order, len(order) // 8)]
    for name, graph in model.portable().items():
        session = onnxruntime.InferenceSession(folder / f"{name}.onnx")
        feeds = map(on_canvas if name == "canvas" else graph.tensors, batches)
        answers = np.concatenate([session.run(None, feed)[0].argmax(1) for feed in feeds])
        yield name, answers[order.argsort()]


def on_canvas(sketches):
    opacity = (255 * sketches.render(256).pixels[:, 0, ..., None]).astype(np.uint8)
    return {"pixels": np.pad(opacity, [(0, 0), (0, 0), (0, 0), (3, 0)])}


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    for name in ("model", "quickdraw", "tu_berlin"):
        parser.add_argument(name)
    parser.add_argument("--split", default="test-unfiltered")
    parser.add_argument("--every", type=int, default=1, help="take every so-manieth drawing")
    parser.add_argument("--onnx", action="store_true", help="also export the model and run that")
    arguments = parser.parse_args()
    model = sketchzoo.load(arguments.model)
    data = sketchzoo.datasets.load("quickdraw", arguments.quickdraw, arguments.split)
    data = data[:: arguments.every]
    sketches, truth = data.sketches, model.label_indices(data)

    def report(name, answers):
        print(f"{name}: {np.mean(answers == truth):.1%} of {len(truth):,}", flush=True)

    report("strokes", best(model, sketches))
    mixed = sketches.augment("shuffle-strokes", 0).augment("reverse-strokes", 0)
    report("shuffled and reversed", best(model, mixed))
    with tempfile.TemporaryDirectory() as folder:
        report("PNG files", best(model, [*as_png_files(sketches, Path(folder))]))
        if arguments.onnx:
            exact = best(sketchzoo.load(arguments.model, precision="float32"), sketches)
            for name, answers in in_onnx(model, sketches, Path(folder)):
                report(f"{name}.onnx ({np.mean(answers == exact):.2%} as torch)", answers)

    split = "val" if arguments.split == "val" else "test"
    data = sketchzoo.datasets.load("tu-berlin", arguments.tu_berlin, split, format="png")
    result = sketchzoo.evaluate(model, data, progress=False)[0]
    print(f"TU-Berlin {split}, shared classes: {result.value:.1%} of {result.examples:,}")


if __name__ == "__main__":
    main()
