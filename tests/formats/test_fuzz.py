"""Every registered reader, given damaged files, returns sketches or raises InputError.

Set FUZZ_ROUNDS for a longer run, and FUZZ_SEED for another one.
"""

import gzip
import io
import json
import os
import random
import re
import traceback
import zipfile

import numpy as np
import pytest
from PIL import Image

from sketchzoo import InputError, StrokeSeq, read
from sketchzoo.registry import registry, resolve
from sketchzoo.sketch.opening import format_of

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", 150))
SEED = os.environ.get("FUZZ_SEED", "")

POINTS = [[0, 9], [40, 80], [90, 12], [255, 60]]
NAMED = [{"x": x, "y": y, "z": 0.5, "time": 16 * x, "pressure": 0.5} for x, y in POINTS]
ROWS = [np.transpose(POINTS).tolist(), [[5, 6], [7, 8], [0, 16]]]
SKETCHES = StrokeSeq.from_lists(
    [[POINTS, POINTS[:2]], [POINTS[::-1]]],
    time=np.arange(10),
    part=np.arange(10) // 4,
    color=[[200, 0, 0]] * 3,
    width=[2, 3, 4],
    label=["zigzag"] * 2,
    key=["1", "2"],
)
BOX = {"x": 5, "y": 6, "width": 70, "height": 40, "angle": 0.3, "strokeColor": "#123456"}
EXCALIDRAW = {
    "type": "excalidraw",
    "version": 2,
    "elements": [
        {"type": kind, **BOX, "points": POINTS, "strokeWidth": 2, "roundness": {"type": 2}}
        for kind in ("freedraw", "line", "arrow", "ellipse", "rectangle", "diamond")
    ],
}
SHAPE = {"typeName": "shape", "x": 3, "y": 4, "rotation": 0.2, "parentId": "page:a", "index": "a1"}
TLDRAW = {
    "tldrawFileFormatVersion": 1,
    "records": [
        {"typeName": "page", "id": "page:a", "index": "a1"},
        {"id": "shape:a", "type": "draw", "props": {"segments": [{"points": NAMED}]}, **SHAPE},
        {"id": "shape:b", "type": "geo", "props": {"geo": "ellipse", "w": 9, "h": 5}, **SHAPE},
    ],
}
TEXTS = [
    json.dumps(POINTS),
    json.dumps([ROWS, ROWS]),
    json.dumps([{"points": NAMED}]),
    json.dumps([{"lx": 1, "ly": 2, "mx": 3, "my": 4}] * 3),
    json.dumps([{"word": "a", "drawing": ROWS}] * 2),
    json.dumps(EXCALIDRAW),
    json.dumps(TLDRAW),
    f'key_id,drawing,word\n1,"{ROWS}",a\n2,"{ROWS}",b\n',
    '<svg xmlns="http://www.w3.org/2000/svg" width="9cm" height="90" viewBox="0 0 90 90">'
    "<style>.a { stroke: #00f; fill: none }</style>"
    '<g class="a" transform="rotate(20 5 5) scale(2)" stroke-width="2">'
    '<path id="p" d="M1 2C3 4 15 6 7 28a9 8 0 1 0 5 5z"/><circle cx="9" cy="9" r="4"/></g>'
    '<use href="#p" x="5"/><polyline points="1,1 8,9 30,2" stroke="black"/></svg>',
    '<ink xmlns="http://www.w3.org/2003/InkML"><traceFormat><channel name="X"/><channel name="Y"/>'
    "</traceFormat><trace id=\"a\">1 2, 30 4, '5 '6</trace><trace>9 9, 8 70</trace></ink>",
]
PICTURES = ("png", "jpeg", "webp", "gif", "bmp", "tiff")
WORDS = [b"0", b"-1", b"1e999", b"1e38", b"1e-320", b"9" * 30, b"NaN", b"null", b"true", b'"a"']
WORDS += [b"[]", b"{}", b"[[1]]", b"", b"\xff", b"\xff\xff\xff\x7f", b"\0\0\0\0", b"\n", b"65536"]


def written(writer):
    file = io.BytesIO()
    resolve(writer)([SKETCHES], file)
    return file.getvalue()


@pytest.fixture(scope="module")
def samples():
    """Sound files by the name of their format."""
    found = {each.name: [] for each in registry().formats if each.reader}
    files = [("", text.encode()) for text in TEXTS]
    files.append((".scap", b"#80 60\n@2\n{\n#1 4\n1.5 2 0\n30 4 0\n}\n{\n#2 0\n5 60 0\n}\n"))
    for each in registry().formats:
        if each.reader and each.writer and each.name not in PICTURES:
            files.append((each.suffixes[0], written(each.writer)))
    picture = Image.fromarray(np.uint8(255 - 255 * SKETCHES[0].render(32).pixels[0, 0]))
    for kind in PICTURES:
        picture.save(file := io.BytesIO(), kind)
        files.append((f".{kind}", file.getvalue()))
    with zipfile.ZipFile(io.BytesIO(dict(files)[".npz"])) as archive:
        files.append((".npy", archive.read("train.npy")))  # A pickle that no checksum guards.
    for suffix, data in files:
        try:
            found[format_of(suffix, data).name].append(data)
        except InputError:
            continue
    return found


def mutated(data, rng):
    for _ in range(rng.choice([1, 1, 1, 2, 5])):
        at = rng.randrange(len(data) + 1)
        end = at + rng.choice([1, 2, 4, 30])
        tokens = [*re.finditer(rb'-?\d[\d.]*|"[^"]*"|\[[^\[\]]*\]|\{[^{}]*\}', data[:4000])]
        match rng.randrange(8):
            case 0:
                data = data[:at]
            case 1:
                data = data[:at] + data[end:]
            case 2:
                data = data[:end] + data[at:]
            case 3 | 4:
                data = data[:at] + rng.randbytes(1) + data[at + 1 :]
            case _:
                at, end = rng.choice(tokens).span() if tokens else (at, end)
                data = data[:at] + rng.choice(WORDS) + data[end:]
    return data


@pytest.mark.parametrize("kind", [f for f in registry().formats if f.reader], ids=lambda f: f.name)
def test_damage_raises_only_our_error(kind, samples):
    if not kind.reader.startswith("sketchzoo_formats."):
        pytest.skip("another plugin's format")
    assert samples[kind.name]
    rng = random.Random(kind.name + SEED)
    for sample in samples[kind.name]:
        file = io.BytesIO(sample)
        file.name = f"a{kind.suffixes[0]}"
        assert len(read(file))
    crashes = {}
    for _ in range(ROUNDS):
        sample = rng.choice(samples[kind.name])
        data = mutated(gzip.compress(sample, mtime=0) if rng.random() < 0.05 else sample, rng)
        file = io.BytesIO(data)
        file.name = f"a{kind.suffixes[0]}"
        try:
            assert len(read(file))
        except InputError as error:
            assert error.source == file.name and "\n" not in str(error), data
        except Exception as error:
            crashes[type(error), traceback.extract_tb(error.__traceback__)[-1].name] = data
    assert not crashes, "\n".join(map(str, crashes.items()))
