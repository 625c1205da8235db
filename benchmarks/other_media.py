"""The seconds that the models of shapes, hair and photos take, once they are loaded and warm."""

import time
from pathlib import Path
from tempfile import TemporaryDirectory

import trimesh
from PIL import Image

import sketchzoo

EXAMPLES = Path(__file__).parents[1] / "examples"


def timed(title, function, *arguments, **options):
    for _ in range(2):
        began = time.perf_counter()
        result = function(*arguments, **options)
    print(f"{title:44} {time.perf_counter() - began:.3f}")
    return result


with TemporaryDirectory() as folder:
    for level, suffix in ((3, "obj"), (7, "obj"), (7, "glb")):
        (mesh := trimesh.creation.icosphere(level)).export(path := Path(folder, f"ball.{suffix}"))
        timed(
            f"barycenter-3d, {suffix} of {len(mesh.faces):,} faces",
            sketchzoo.load("barycenter-3d").embed,
            path,
            "shape",
        )
    hair = timed(
        "deepsketchhair", sketchzoo.load("deepsketchhair").build, EXAMPLES / "hair/curly.svg"
    )
    for suffix in ("obj", "gif"):
        timed(f"hair as {suffix}", hair.save, Path(folder, f"hair.{suffix}"))

boot = sketchzoo.read(EXAMPLES / "objects/boot.svg")
for name in ("pix2pix", "contextual-gan"):
    for count in (1, 32):
        timed(f"{name}, {count}", sketchzoo.load(name).translate, boot[[0] * count])
photo = Image.new("RGB", (4000, 3000), "white")
photo.paste("brown", (900, 1200, 3000, 2100))
timed("photo2sketch, 12 megapixels", sketchzoo.load("photo2sketch").translate, photo)
timed("sketch-locate, 12 megapixels", sketchzoo.load("sketch-locate").locate, boot, photo)
