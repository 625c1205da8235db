"""Time reading ndjson against `json.loads` plus numpy, and measure the memory of converting it.

python benchmarks/reading.py simplified.ndjson raw.ndjson.gz [--convert-mb 1000]
"""

import argparse
import gzip
import io
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np

import sketchzoo

CONVERT = "import sys; from sketchzoo.cli import main; sys.exit(main())"


def plain(data: bytes) -> list[list[np.ndarray]]:
    lines = data.splitlines()
    return [[np.array(stroke) for stroke in json.loads(line)["drawing"]] for line in lines]


def ours(data: bytes) -> object:
    return sketchzoo.read(io.BytesIO(data))


def seconds(function: Callable[[bytes], object], data: bytes, repeats: int = 5) -> float:
    """The least processor time of several runs, which leaves out imports and compiling."""
    times = []
    for _ in range(repeats):
        start = time.process_time()
        function(data)
        times.append(time.process_time() - start)
    return min(times)


def convert(data: bytes, megabytes: int, suffixes: list[str]) -> None:
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "large.ndjson")
        with source.open("wb") as file:
            while file.tell() < megabytes * 1e6:
                file.write(data.rstrip() + b"\n")
        for suffix in suffixes:
            out = Path(folder, f"out{suffix}")
            process = subprocess.Popen([sys.executable, "-c", CONVERT, "convert", source, out])
            _, status, usage = os.wait4(process.pid, 0)
            if status:
                raise SystemExit(f"converting to {suffix} failed")
            peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6
            print(
                f"  {source.stat().st_size / 1e6:.0f} MB to {suffix}: "
                f"{usage.ru_utime + usage.ru_stime:.1f} s, {peak:.0f} MB of memory at most"
            )
            out.unlink()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path, help="QuickDraw ndjson, gzipped or not")
    parser.add_argument("--convert-mb", type=int, help="also convert a file repeated to this size")
    parser.add_argument(
        "--to", nargs="+", default=[".parquet", ".ndjson"], help="with these formats"
    )
    arguments = parser.parse_args()
    for path in arguments.files:
        data = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
        before, after = seconds(plain, data), seconds(ours, data)
        size = len(data) / 1e6
        print(
            f"{path.name}: json.loads and numpy {size / before:.0f} MB/s, "
            f"sketchzoo {size / after:.0f} MB/s, {before / after:.1f} times as fast",
            flush=True,
        )
        if arguments.convert_mb:
            convert(data, arguments.convert_mb, arguments.to)


if __name__ == "__main__":
    main()
