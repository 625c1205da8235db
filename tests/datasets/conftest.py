import gzip
import json
import struct

import pytest
from PIL import Image, ImageDraw


class Make:
    """Files in which drawing number n is known by its first point, (n % 256, n // 256)."""

    def numbers(self, data):
        sketches = data.sketches
        return (sketches.points[sketches.point_offsets[:-1]] @ [1, 256]).astype(int).tolist()

    def file(self, path, contents):
        path.parent.mkdir(parents=True, exist_ok=True)
        data = contents.encode() if isinstance(contents, str) else contents
        path.write_bytes(gzip.compress(data) if path.suffix == ".gz" else data)
        return path

    def records(self, numbers, points=30):
        return b"".join(
            struct.pack("<Q2sbIHH", n + 1, b"NZ", 1, 0, 1, points)
            + bytes([n % 256, *range(1, points), n // 256, *range(1, points)])
            for n in numbers
        )

    def bin(self, path, numbers):
        return self.file(path, self.records(numbers))

    def ndjson(self, path, numbers, words=(), **fields):
        rows = [{**fields, "drawing": [[[n % 256, 9], [n // 256, 9]]]} for n in numbers]
        for row, word in zip(rows, words, strict=False):
            row["word"] = word
        return self.file(path, "\n".join(map(json.dumps, rows)))

    def picture(self, path, side=32):
        picture = Image.new("L", (side, side), 255)
        ImageDraw.Draw(picture).line([4, 4, side - 4, side // 2], 0, 2)
        path.parent.mkdir(parents=True, exist_ok=True)
        picture.save(path)
        return path

    def svg(self, path):
        line = '<path d="M0 0L9 9" stroke="black" fill="none"/>'
        return self.file(path, f'<svg xmlns="http://www.w3.org/2000/svg">{line}</svg>')


@pytest.fixture
def make():
    return Make()


@pytest.fixture(autouse=True)
def cache_folder(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("cache")
    monkeypatch.setenv("SKETCHZOO_CACHE", str(folder))
    return folder
