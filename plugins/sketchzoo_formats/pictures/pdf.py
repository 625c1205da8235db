"""Sheets as one page of PDF, with strokes as paths and a pixel as a point."""

import zlib
from collections.abc import Iterable, Iterator
from typing import BinaryIO

from sketchzoo_formats.pictures.captions import Legend
from sketchzoo_formats.pictures.sheet import Batches, Sheet, each_stroke, lay_out

# Every viewer has Courier, and its one width lets a caption be centred with no font metrics.
FONT = b"<< /Type /Font /Subtype /Type1 /BaseFont /Courier /Encoding /WinAnsiEncoding >>"
LETTER_WIDTH = 0.6
FIRST_PICTURE = 6
"""The number of the first picture among the file's objects."""


def write(
    batches: Batches,
    file: BinaryIO,
    size: int | None = None,
    columns: int | None = None,
    color: str | None = None,
    legend: Legend = None,
) -> None:
    sheet = lay_out(batches, size, columns, color, legend, trace=False)
    document, table = bytearray(b"%PDF-1.5\n%\xff\xff\xff\xff\n"), [b"0000000000 65535 f \n"]
    for number, body in enumerate(_objects(sheet), 1):
        table.append(b"%010d 00000 n \n" % len(document))
        document += b"%d 0 obj\n%b\nendobj\n" % (number, body)
    start = len(document)
    document += b"xref\n0 %d\n%b" % (len(table), b"".join(table))
    document += b"trailer\n<< /Size %d /Root 1 0 R >>\n" % len(table)
    file.write(document + b"startxref\n%d\n%%%%EOF\n" % start)


def _objects(sheet: Sheet) -> Iterator[bytes]:
    pictures = " ".join(f"/P{k} {FIRST_PICTURE + k} 0 R" for k in range(len(sheet.pictures)))
    yield b"<< /Type /Catalog /Pages 2 0 R >>"
    yield b"<< /Type /Pages /Kids [3 0 R] /Count 1 >>"
    yield (
        f"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 {sheet.width} {sheet.height}] "
        f"/Contents 4 0 R /Resources << /Font << /F 5 0 R >> /XObject << {pictures} >> >> >>"
    ).encode()
    yield _stream("", "\n".join(_operators(sheet)).encode())
    yield FONT
    for _, _, picture in sheet.pictures:
        space = "DeviceRGB" if picture.mode == "RGB" else "DeviceGray"
        shape = f"/Width {picture.width} /Height {picture.height} /BitsPerComponent 8"
        yield _stream(f"/Subtype /Image {shape} /ColorSpace /{space}", picture.tobytes())


def _stream(entries: str, data: bytes) -> bytes:
    packed = zlib.compress(data)
    head = f"<< {entries} /Filter /FlateDecode /Length {len(packed)} >>".encode()
    return b"%b\nstream\n%b\nendstream" % (head, packed)


def _fractions(color: Iterable[int]) -> str:
    return " ".join(f"{part / 255:.3f}" for part in color)


def _operators(sheet: Sheet) -> Iterator[str]:
    yield f"1 0 0 -1 0 {sheet.height} cm 1 J 1 j"
    for k, (left, top, picture) in enumerate(sheet.pictures):
        yield f"q {picture.width} 0 0 {-picture.height} {left} {top + picture.height} cm /P{k} Do Q"
    for line, color, width in each_stroke(sheet.strokes):
        path = ("%.2f %.2f m " + "%.2f %.2f l " * (len(line) - 1)) % tuple(line.ravel().tolist())
        yield _fractions(color) + f" RG {width:.2f} w {path}S"
    for x, y, text, fill in sheet.captions:
        start = x - len(text) * LETTER_WIDTH * sheet.font_size / 2
        shown, meant = text.encode("cp1252", "replace").hex(), text.encode("utf-16-be").hex()
        yield _fractions(fill) + " rg"
        yield f"/Span << /ActualText <feff{meant}> >> BDC"
        yield f"BT /F {sheet.font_size} Tf 1 0 0 -1 {start:.2f} {y:.2f} Tm <{shown}> Tj ET EMC"
