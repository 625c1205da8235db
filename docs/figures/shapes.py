"""Make docs/images/shapes.png: example drawings search the shapes that training never saw.

python docs/figures/shapes.py SHREC13_FOLDER
"""

import sys
from pathlib import Path

import sketchzoo

ROOT = Path(__file__).parents[2]

unseen = sketchzoo.datasets.load("shrec13", sys.argv[1], "test-unseen")
queries = [ROOT / f"examples/{name}.svg" for name in ("objects/chair", "fish", "house")]
found = sketchzoo.Index.build(unseen, "barycenter-3d").search(queries, top_k=5)
found.save(ROOT / "docs/images/shapes.png")
