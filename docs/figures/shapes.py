"""Make docs/images/shapes.png: example drawings search a few meshes of blocks and balls."""

from pathlib import Path
from tempfile import TemporaryDirectory

from trimesh.creation import box, icosphere
from trimesh.util import concatenate

import sketchzoo

ROOT = Path(__file__).parents[2]


def ball(centre, radii):
    return icosphere().apply_scale(radii).apply_translation(centre)


def blocks(*corners):
    return [box(bounds=[each[:3], each[3:]]) for each in corners]


legs = [(x, 0, z, x + 1, 9, z + 1) for x in (0, 9) for z in (0, 9)]
meshes = {
    "chair": blocks(*legs, (0, 9, 0, 10, 10, 10), (0, 10, 0, 10, 22, 1)),
    "table": blocks(*legs, (-3, 9, -1, 13, 10, 11)),
    "snowman": [ball((0, y, 0), radius) for y, radius in ((0, 4), (6, 3), (10.4, 2))],
    "fish": [ball((0, 0, 0), (9, 4, 1.5)), ball((10, 0, 0), (1.5, 4, 0.3))],
    "ladder": blocks(
        *((x, 0, 0, x + 1, 30, 1) for x in (0, 9)),
        *((0, y, 0, 9, y + 1, 1) for y in range(4, 30, 5)),
    ),
}
with TemporaryDirectory() as folder:
    for name, parts in meshes.items():
        concatenate(parts).export(Path(folder, f"{name}.glb"))
    queries = [ROOT / f"examples/{name}.svg" for name in ("objects/chair", "fish")]
    found = sketchzoo.Index.build(folder, "barycenter-3d").search(queries, top_k=4)
    found.save(ROOT / "docs/images/shapes.png")
