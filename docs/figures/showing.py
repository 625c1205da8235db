"""Make docs/images/showing.png: the example drawings, coloured by drawing order."""

from pathlib import Path

import sketchzoo

ROOT = Path(__file__).parents[2]

files = sorted((ROOT / "examples").glob("*.svg"))
sketches = sketchzoo.read(files).replace(label=[file.stem for file in files])
sketches.save(ROOT / "docs/images/showing.png", size=128, columns=len(files), color="order")
