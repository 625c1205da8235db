"""Rendering at 64 px beside the usual Cairo loop, on one core.

    pip install cairocffi
    python benchmarks/rendering.py QUICKDRAW_FOLDER

Cairo gets ready-made lists and one reused surface. Both centre and scale each drawing, and give
batches of 256 pictures, as a training loop takes them.
"""

import argparse
import timeit
from pathlib import Path

import cairocffi as cairo
import numpy as np

import sketchzoo

SIZE, PEN, BATCH, BATCHES = 64, 1.0, 256, 20


def cairo_loop(drawings):
    surface = cairo.ImageSurface(cairo.FORMAT_A8, SIZE, SIZE)
    context = cairo.Context(surface)
    context.set_line_cap(cairo.LINE_CAP_ROUND)
    context.set_line_join(cairo.LINE_JOIN_ROUND)
    context.set_line_width(PEN)
    pictures = np.empty((len(drawings), SIZE, SIZE), np.uint8)
    for picture, strokes in zip(pictures, drawings, strict=True):
        context.set_operator(cairo.OPERATOR_CLEAR)
        context.paint()
        context.set_operator(cairo.OPERATOR_OVER)
        points = np.concatenate(strokes)
        low, high = points.min(axis=0), points.max(axis=0)
        scale = (SIZE * 15 / 16 - PEN) / max((high - low).max(), 1)
        for stroke in strokes:
            first, *rest = ((stroke - (low + high) / 2) * scale + SIZE / 2).tolist()
            context.move_to(*first)
            for point in rest:
                context.line_to(*point)
        context.stroke()
        surface.flush()
        picture[:] = np.frombuffer(surface.get_data(), np.uint8).reshape(SIZE, SIZE)
    return pictures


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("quickdraw", type=Path)
    val = sketchzoo.datasets.load("quickdraw", parser.parse_args().quickdraw, "val")
    order = np.random.default_rng(0).permutation(len(val))[: BATCH * BATCHES]
    batches = [val[rows].sketches for rows in order.reshape(BATCHES, BATCH)]
    lists = [[[np.array(s) for s in drawing] for drawing in b.to_lists()] for b in batches]

    def theirs():
        for drawings in lists:
            cairo_loop(drawings)

    def ours():
        for batch in batches:
            batch.render(SIZE, PEN)

    difference = abs(batches[0].render(SIZE, PEN).pixels[:, 0] - cairo_loop(lists[0]) / 255).mean()
    peer, own = (min(timeit.repeat(job, number=1, repeat=5)) for job in (theirs, ours))
    print(f"Cairo {len(order) / peer:,.0f} sketches/s, sketchzoo {len(order) / own:,.0f}")
    print(f"{peer / own:.1f} times as fast; mean difference in ink per pixel {difference:.4f}")


if __name__ == "__main__":
    main()
