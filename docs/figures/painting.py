"""Make docs/images/painting.jpg from the example drawings, and time the command's work.

python docs/figures/painting.py PHOTOS_FOLDER
"""

import sys
import time
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

import sketchzoo
from sketchzoo_painting.painting import paint

ROOT = Path(__file__).parents[2]


def brushwork(colours, seed):
    """A painting of our own: dabs that follow a swirl."""
    rng, pencil = np.random.default_rng(seed), ImageDraw.Draw(page := Image.new("RGB", (512, 512)))
    for x, y in rng.uniform(0, 512, (5000, 2)):
        angle = 2.5 * (np.sin(x / 90) + np.cos(y / 70))
        colour = colours[
            int(len(colours) * ((np.sin(x / 70 + y / 110) + 1) / 2.6 + rng.random() / 4.4))
        ]
        shade = (*(np.array(colour) * rng.uniform(0.7, 1.15)).clip(0, 255).astype(int).tolist(),)
        pencil.line([(x, y), (x + 30 * np.cos(angle), y + 30 * np.sin(angle))], shade, 7)
    return page.reduce(2)


index, rows = sketchzoo.Index.build(sys.argv[1]), []
styles = {
    "cat": brushwork([(20, 30, 90), (40, 80, 170), (120, 170, 210), (240, 220, 90)], 0),
    "fish": brushwork([(90, 20, 30), (200, 70, 30), (240, 170, 50), (250, 235, 190)], 1),
}
for name, style in styles.items():
    file = ROOT / f"examples/{name}.svg"
    row = [paint(file, index), style]
    for method in ("gram", "mrf"):
        began = time.perf_counter()
        row.append(paint(file, index, style, method=method))
        print(f"{method}: {time.perf_counter() - began:.0f} s")
    rows.append(np.hstack(row))
Image.fromarray(np.vstack(rows)).save(ROOT / "docs/images/painting.jpg", quality=88)
