"""Make docs/images/video.png: the example pages search encoded clips of a jointed figure."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import sketchzoo
from sketchzoo_sbvr.clips import Clip

ROOT = Path(__file__).parents[2]
sys.path.append(str(ROOT / "tests"))
from filming import puppet, write_video  # noqa: E402

with TemporaryDirectory() as folder:
    for seed, action in enumerate(("left", "right", "wave")):
        write_video(Path(folder, f"{action}.mp4"), Clip(puppet(action), action, seed).frames)
    found = sketchzoo.Index.build(folder, "sbvr").search(ROOT / "examples/video", top_k=3)
    found.save(ROOT / "docs/images/video.png")
