"""sbvr through an index of encoded files: its accuracy, and its speed and memory on long ones.

python benchmarks/video.py WEIZMANN_FOLDER
"""

import resource
import sys
import time
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

import av
import cv2
import numpy as np

import sketchzoo
from sketchzoo.tasks.ranks import Ranks
from sketchzoo_sbvr.dataset import PAGES

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from filming import write_video

data = sketchzoo.datasets.load("weizmann", sys.argv[1], "test")
gallery, model, sketches = data.gallery(), sketchzoo.load("sbvr"), data.sketches
own = gallery.pairs(data)[::PAGES]


def large(frames):
    return (cv2.resize(frame, (640, 512)) for frame in frames)


with TemporaryDirectory() as folder:
    for suffix, shown in ((".mp4", large), (".gif", iter)):
        files = [
            write_video(Path(folder, f"{number}{suffix}"), shown(clip.frames))
            for number, clip in enumerate(gallery.items)
        ]
        index, distances = sketchzoo.Index.build(files, model), np.full((len(own), len(files)), 9.0)
        for query, row in enumerate(distances):
            found = index.search(sketches[PAGES * query : PAGES * (query + 1)], 999, pages=True)
            np.minimum.at(
                row, [int(Path(each).stem) for each in found.matches[0]], -found.scores[0]
            )
        kin = Ranks.of(distances, gallery.labels[own, None] == gallery.labels)
        itself = Ranks.of(distances, own[:, None] == np.arange(len(files)))
        precision, first = kin.average_precision().mean(), itself.accuracy(1).mean()
        print(f"{suffix}: mAP {precision:.1%}, acc@1 {first:.1%}")

    frames = [*large(gallery.items[0].frames)]
    for minutes in (0.5, 3):
        file = write_video(Path(folder, "long.mp4"), islice(cycle(frames), int(minutes * 1500)))
        began = time.perf_counter()
        with av.open(file) as source:
            sum(1 for _ in source.decode())
        decoded = time.perf_counter()
        sketchzoo.Index.build(file, model)
        seconds, peak = time.perf_counter() - decoded, resource.getrusage(0).ru_maxrss >> 10
        print(
            f"{minutes} min: {60 * minutes / seconds:.0f} times real time, "
            f"{seconds / (decoded - began):.1f} times decoding alone, peak {peak} MB"
        )
