"""Duet beside timm's MobileNetV2 at 224 px in float32, on the same drawings.

    pip install timm
    python benchmarks/duet_speed.py QUICKDRAW_FOLDER

Duet is timed from strokes to ranked labels. MobileNetV2 is timed on pictures that are already
drawn, and with the better of the two memory layouts, which flatters it.
"""

import argparse
import time

import numpy as np
import timm
import torch

import sketchzoo

ROUNDS, PEER_BATCH, SINGLES = 5, 32, 10


def seconds(job, inputs):
    start = time.perf_counter()
    for each in inputs:
        job(each)
    return (time.perf_counter() - start) / sum(map(len, inputs))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("quickdraw")
    parser.add_argument("--models", nargs="+", default=["duet-base", "duet-tiny"])
    arguments = parser.parse_args()
    val = sketchzoo.datasets.load("quickdraw", arguments.quickdraw, "val")
    sketches = val[np.random.default_rng(0).permutation(len(val))[:2048]].sketches

    jobs = {}
    for layout in (torch.contiguous_format, torch.channels_last):
        peer = timm.create_model("mobilenetv2_100", num_classes=345).eval().to(memory_format=layout)
        pictures = torch.tensor(sketches[:PEER_BATCH].render(224).pixels).repeat(1, 3, 1, 1)
        pictures = pictures.contiguous(memory_format=layout)
        jobs[layout] = torch.no_grad()(peer), [pictures], pictures[:SINGLES].split(1)
    for name in arguments.models:
        jobs[name] = sketchzoo.load(name, device="cpu").predict, [sketches], [*sketches[:SINGLES]]

    # The best of several rounds, taken in turn so that all meet the same machine.
    rounds = [
        [(seconds(job, batch), seconds(job, singles)) for job, batch, singles in jobs.values()]
        for _ in range(ROUNDS)
    ]
    best = np.min(rounds, axis=0)
    peer = best[:2].min(axis=0)
    print(f"torch {torch.__version__}, {torch.get_num_threads()} threads")
    for name, (batched, alone) in zip(
        ["MobileNetV2", *arguments.models], [peer, *best[2:]], strict=True
    ):
        print(
            f"{name:12} {1 / batched:6.0f} sketches/s ({peer[0] / batched:.1f} times), "
            f"one in {1000 * alone:.1f} ms ({alone / peer[1]:.2f} of the time)"
        )


if __name__ == "__main__":
    main()
