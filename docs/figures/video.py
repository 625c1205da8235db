"""Make docs/images/video.png: the example pages search the encoded test clips.

python docs/figures/video.py WEIZMANN_FOLDER
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import sketchzoo

ROOT = Path(__file__).parents[2]
sys.path.append(str(ROOT / "tests"))
from filming import write_video  # noqa: E402

with TemporaryDirectory() as folder:
    for number, clip in enumerate(
        sketchzoo.datasets.load("weizmann", sys.argv[1], "test").gallery().items
    ):
        Path(folder, str(number)).mkdir()
        write_video(Path(folder, str(number), f"{clip.label}.mp4"), clip.frames)
    found = sketchzoo.Index.build(folder, "sbvr").search(ROOT / "examples/video", top_k=4)
    found.save(ROOT / "docs/images/video.png", size=200)
