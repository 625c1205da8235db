"""Finding files, unzipping them and telling their format."""

import codecs
import gzip
import io
import os
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, BinaryIO

from sketchzoo.errors import ErrorHandler, InputError
from sketchzoo.files import PathLike
from sketchzoo.registry import Format, registry

STDIN = "-"
HEAD_BYTES = 8192
GZIP_MAGIC = b"\x1f\x8b\x08"
URL = re.compile(r"[a-z][a-z0-9+.-]+://|(https?|ftp|s3|gs):/|data:\w+/", re.IGNORECASE)
GENERAL_SUFFIXES = (".csv", ".json", ".jsonl", ".xml")
"""Any program writes these, so in a folder they count only if they start like a sketch."""
IMPOSTORS = {
    rb"version https://git-lfs": "this is a Git LFS pointer, not the file; run `git lfs pull`",
    rb"(?is)\s*(<\?xml[^>]*>\s*)?(<!--[^>]*>\s*)*<(!doctype\s+html|html|head|body)\b": (
        "this is a web page, not a drawing; download the raw file"
    ),
    rb"\s*(<\?xml[^>]*>\s*)?<Error>": "this is a server's error message; download the file again",
}


def expanded(path: PathLike) -> Path:
    return Path(os.path.expanduser(path))  # noqa: PTH111 (pathlib raises on "~draft.svg")


def files(path: PathLike, on_error: ErrorHandler | None = None) -> list[Path]:
    """The sketch files in a folder and those below it, sorted. Any other path stands for itself."""
    suffixes = tuple(suffix for each in _readable() for suffix in each.suffixes)
    expected = f"drawings; expected {_known()}"
    return files_like(path, lambda file: _is_sketch(file, suffixes), expected, on_error)


def files_like(
    path: PathLike, wanted: Callable[[Path], bool], expected: str, on_error: ErrorHandler | None
) -> list[Path]:
    """With `on_error`, a folder that cannot be listed is reported while the rest go on."""
    text = os.fspath(path)
    if not text:
        raise InputError("the path is empty; expected a file or a folder")
    root = expanded(text)
    if text == STDIN or not os.path.isdir(root):  # noqa: PTH112 (pathlib raises on a long name)
        return [root]
    if not (found := [*filter(wanted, _walk(root, frozenset(), on_error))]):
        raise InputError(f"the folder holds no {expected}", text)
    return found


def _walk(folder: Path, above: frozenset[Path], on_error: ErrorHandler | None) -> Iterator[Path]:
    if (real := folder.resolve()) in above:
        return
    try:
        for path in sorted(folder.iterdir()):
            if path.name.startswith(".") or path.name == "__MACOSX":
                continue
            if path.is_dir():
                yield from _walk(path, above | {real}, on_error)
            elif path.is_file() or not path.exists():  # A broken link is reported when it is read.
                yield path
    except OSError as error:
        problem = InputError(f"cannot be listed: {error.strerror}", str(error.filename))
        if on_error is None:
            raise problem from None
        on_error(problem)


def _is_sketch(path: Path, suffixes: tuple[str, ...]) -> bool:
    name = unzipped_name(path.name).lower()
    if not name.endswith(GENERAL_SUFFIXES):
        return name.endswith(suffixes)
    try:
        with path.open("rb") as file:
            return bool(_by_content(unzipped(file)[1]))
    except Exception:  # Reading it will say what is wrong.
        return True


def open_path(path: Path, given: str) -> BinaryIO:
    try:
        return path.open("rb")
    except (OSError, ValueError) as error:
        if URL.match(given):
            problem = "URLs are not fetched; download the file and pass its path"
        elif given.lstrip().startswith(("<", "[", "{")) and len(given) > 40:
            problem = "this looks like a file's contents; pass a path, or io.BytesIO(text.encode())"
        elif isinstance(error, FileNotFoundError | ValueError):
            problem = "no such file or folder"
        else:
            problem = f"cannot be opened: {error.strerror}"
        shown = given if len(given) < 300 and given.isprintable() else f"{given[:60]!r}..."
        raise InputError(problem, shown) from None


def unzipped_name(name: str) -> str:
    return name[:-3] if name.lower().endswith(".gz") else name


def unzipped(file: BinaryIO) -> tuple[BinaryIO, bytes]:
    """The contents of a file that may be gzipped, and their first bytes."""
    rewinds = isinstance(file, io.BufferedReader | io.BytesIO) and file.seekable()
    file, head = _peek(file, rewinds and file.tell() == 0)
    if head.startswith(GZIP_MAGIC):
        return _peek(gzip.GzipFile(fileobj=file), False)
    return file, head


def _peek(file: Any, rewinds: bool) -> tuple[BinaryIO, bytes]:
    head = b""
    while len(head) < HEAD_BYTES and (more := file.read(HEAD_BYTES - len(head))):
        if isinstance(more, str):
            raise InputError('the file is open as text; open it with "rb", or pass its path')
        head += more
    if rewinds:
        file.seek(0)
        return file, head
    return io.BufferedReader(_Replay(head, file)), head


class _Replay(io.RawIOBase):
    """A stream with the bytes that were taken from it put back in front."""

    def __init__(self, head: bytes, rest: BinaryIO) -> None:
        self.head = io.BytesIO(head)
        self.rest = rest

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self.head.read(len(buffer)) or self.rest.read(len(buffer))
        buffer[: len(data)] = data
        return len(data)


def format_of(name: str, head: bytes) -> Format:
    """The format that a file's first bytes show or, failing that, the one that its name says."""
    text = head.removeprefix(codecs.BOM_UTF8)
    if not text.strip() and len(head) < HEAD_BYTES:
        raise InputError("the file is empty; expected a drawing")
    for pattern, problem in IMPOSTORS.items():
        if re.match(pattern, text):
            raise InputError(problem)
    named = [each for each in _readable() if name.lower().endswith(each.suffixes)]
    shown = _by_content(head)
    if candidates := [each for each in shown if each in named] or shown or named:
        return candidates[0]
    raise InputError(f"the format is not known; expected {_known()}")


def _by_content(head: bytes) -> list[Format]:
    text = head.removeprefix(codecs.BOM_UTF8)
    return [each for each in _readable() if each.signature and re.match(each.signature, text)]


def _readable() -> list[Format]:
    return [each for each in registry().formats if each.reader]


def _known() -> str:
    return "one of " + " ".join(sorted({each.suffixes[0] for each in _readable()}))
