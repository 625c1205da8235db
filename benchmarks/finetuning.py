"""Fine-tune on the first ten Sketchy sketches of each of ten classes, and measure on the rest.

    python benchmarks/finetuning.py SKETCHY_FOLDER [--model duet-base] [--classes ...]

QuickDraw has none of the default classes. Tune on other ones.
"""

import argparse
import shutil
import tempfile
import time
from pathlib import Path

import sketchzoo

CLASSES = "bell blimp deer jellyfish pistol pretzel rocket starfish volcano wheelchair"
SHOTS = 10


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("sketchy", type=Path)
    parser.add_argument("--model", default="duet-base")
    parser.add_argument("--classes", nargs="+", default=CLASSES.split())
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for label in arguments.classes:
            files = sorted(arguments.sketchy.glob(f"sketch/tx_000000000000/{label}/*.png"))
            for number, file in enumerate(files):
                home = folder / ("first" if number < SHOTS else "rest") / label
                home.mkdir(parents=True, exist_ok=True)
                shutil.copy(file, home)
        start = time.perf_counter()
        model = sketchzoo.finetune(arguments.model, folder / "first", folder / "out")
        seconds = time.perf_counter() - start
        result = sketchzoo.evaluate(model, folder / "rest", "all")[0]
    print(f"top-1 {result.value:.1%} on {result.examples} sketches, after {seconds:.0f} s")


if __name__ == "__main__":
    main()
