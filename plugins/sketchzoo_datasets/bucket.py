"""Fetching the start of QuickDraw's binary files, by HTTP ranges.

A local file always holds whole drawings, so it can be read at any time and extended later.
"""

import http.client
import logging
import re
import urllib.error
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.parse import quote

import numba
import numpy as np
from numpy.typing import NDArray

from sketchzoo import InputError
from sketchzoo.files import cache_folder, replacing
from sketchzoo_datasets import cache

log = logging.getLogger(__name__)

HEADER_BYTES, RECOGNIZED_AT = 17, 10
FIRST_GUESS_BYTES = 40
"""Of a drawing, before any has been seen. Few classes average less."""
LEAST_REQUEST, MOST_REQUEST = 2**10, 2**22
TIMEOUT_SECONDS = 30
CONNECTIONS = 8


def download(url: str, classes: list[str], count: int | None) -> list[Path]:
    """A file for each class with at least its first `count` drawings, or all that there are."""
    for name in classes:
        if not re.fullmatch(r"\w[\w \-]*", name):
            raise InputError(f"got the class {name!r}; expected a name such as 'alarm clock'")
    folder = cache_folder() / "quickdraw" / cache.digest(url)
    paths = [folder / f"{name}.bin" for name in classes]
    with ThreadPoolExecutor(CONNECTIONS) as pool:
        list(pool.map(lambda path: _extend(url, path, count), paths))
    return paths


def _extend(url: str, path: Path, count: int | None) -> None:
    address = f"{url.rstrip('/')}/{quote(path.name)}"
    finished = path.with_suffix(".finished")
    with cache.locked(path):
        if finished.exists() and path.exists():
            return
        finished.unlink(missing_ok=True)
        data = bytearray(path.read_bytes() if path.exists() else b"")
        have, end = _whole(np.frombuffer(data, np.uint8))
        while count is None or have < count:
            each = end / have if have else FIRST_GUESS_BYTES
            size = MOST_REQUEST if count is None else (count - have) * each
            try:
                last = _fetch(address, data, int(np.clip(size, LEAST_REQUEST, MOST_REQUEST)))
            finally:
                before = end
                have, end = _whole(np.frombuffer(data, np.uint8))
                if end > before:
                    with replacing(path) as draft:
                        draft.write_bytes(data[:end])
            if (last and (end < len(data) or not end)) or len(data) - end > MOST_REQUEST:
                raise InputError("the server sent something other than QuickDraw's .bin", address)
            if last:
                finished.touch()
                return


def _fetch(address: str, data: bytearray, size: int) -> bool:
    """Append the next `size` bytes, or as many as arrive. True if they end the file."""
    start = len(data)
    request = urllib.request.Request(
        address, headers={"Range": f"bytes={start}-{start + size - 1}"}
    )
    log.info("fetching %s from byte %d", address, start)
    try:
        with urllib.request.urlopen(request, timeout=TIMEOUT_SECONDS) as response:
            if response.status == http.client.PARTIAL_CONTENT:
                total = response.headers.get("Content-Range", "").rpartition("/")[2]
            else:
                # A server that ignores ranges starts from the beginning.
                total = response.headers.get("Content-Length", "")
                response.read(start)
            while block := response.read1(start + size - len(data)):
                data += block
    except urllib.error.HTTPError as error:
        error.close()
        if error.code == http.client.REQUESTED_RANGE_NOT_SATISFIABLE:
            return True
        missing = error.code == http.client.NOT_FOUND
        advice = "check the spelling of the class" if missing else "try again later"
        raise InputError(f"the server answered {error.code}; {advice}", address) from None
    except (OSError, http.client.HTTPException) as error:
        raise InputError(
            f"the download failed ({error}); run it again to resume", address
        ) from None
    if total.isdecimal() and len(data) >= int(total):
        return True
    if len(data) < start + size:
        raise InputError("the download was cut short; run it again to resume", address)
    return False


@numba.njit(cache=True, nogil=True)
def _whole(data: NDArray[np.uint8]) -> tuple[int, int]:
    """How many whole drawings `data` starts with, and where they end."""
    count = end = 0
    while end + HEADER_BYTES <= len(data) and data[end + RECOGNIZED_AT] <= 1:
        at = end + HEADER_BYTES
        strokes = _uint16(data, at - 2)
        while strokes and at + 2 <= len(data):
            strokes, at = strokes - 1, at + 2 + 2 * _uint16(data, at)
        if strokes or at > len(data):
            break
        count, end = count + 1, at
    return count, end


@numba.njit(cache=True, nogil=True)
def _uint16(data: NDArray[np.uint8], at: int) -> int:
    return int(np.int64(data[at]) + 256 * np.int64(data[at + 1]))
