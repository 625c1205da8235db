"""OBJ and OFF. trimesh misplaces OBJ's relative indices, and fails on OFF's larger polygons."""

import codecs
import re
from collections.abc import Iterator

Polygons = tuple[list[list[bytes]], list[list[int]]]
"""The words of each vertex, and each face's vertices from 0."""


def read_obj(content: bytes) -> Polygons:
    vertices: list[list[bytes]] = []
    faces = []
    for kind, *words in _rows(re.sub(rb"\\\r?\n", b" ", content)):
        if kind == b"v":
            vertices.append(words[:3])
        elif kind == b"f":
            numbers = [int(word.partition(b"/")[0]) for word in words]
            faces.append([n + len(vertices) if n < 0 else n - 1 for n in numbers])
    return vertices, faces


def read_off(content: bytes) -> Polygons:
    # ModelNet's files have the counts right after the keyword.
    counts, *rows = [*_rows(re.sub(rb"(?m)^\W*[A-Z]*OFF", b"", content, count=1))] or [[]]
    if len(counts) < 2 or not all(map(bytes.isdigit, counts)):
        raise ValueError("the numbers of vertices and faces are missing")
    vertices, total = int(counts[0]), int(counts[0]) + int(counts[1])
    if len(rows) < total or any(len(row) <= int(row[0]) for row in rows[vertices:total]):
        raise ValueError("it breaks off")
    faces = [[*map(int, row[1 : 1 + int(row[0])])] for row in rows[vertices:total]]
    return [row[:3] for row in rows[:vertices]], faces


def _rows(content: bytes) -> Iterator[list[bytes]]:
    lines = content.removeprefix(codecs.BOM_UTF8).splitlines()
    return filter(None, (line.partition(b"#")[0].split() for line in lines))
