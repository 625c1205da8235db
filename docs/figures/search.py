"""Make docs/images/search.png: two example drawings search bent copies of them all."""

from pathlib import Path
from tempfile import TemporaryDirectory

import sketchzoo

ROOT = Path(__file__).parents[2]

with TemporaryDirectory() as folder:
    for seed, file in enumerate(sorted((ROOT / "examples").glob("*.svg"))):
        copies = sketchzoo.read(file)[[0] * 3].augment("global-mls", seed, amount=0.1)
        copies.augment("mirror", seed).save(Path(folder, f"{file.stem}.ndjson"))
    queries = [ROOT / "examples" / name for name in ("cat.svg", "umbrella.svg")]
    found = sketchzoo.Index.build(folder, "duet-base").search(queries, top_k=4)
    found.save(ROOT / "docs/images/search.png")
