"""Where files go, and writing them so that a crash or a full disk leaves the old contents."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

import platformdirs

from sketchzoo.errors import InputError

PathLike = str | os.PathLike[str]


def cache_folder() -> Path:
    """Where that is kept which can be made again."""
    chosen = os.environ.get("SKETCHZOO_CACHE") or platformdirs.user_cache_dir("sketchzoo")
    return Path(chosen).expanduser()


@contextmanager
def replacing(path: PathLike) -> Iterator[Path]:
    """Yield a draft path to write to, which becomes `path` once the block has succeeded."""
    target = Path(path)
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(f".{target.name[:64]}.{secrets.token_hex(4)}.draft")
    try:
        yield draft
        with draft.open("rb+") as written:
            os.fsync(written.fileno())
        with suppress(OSError):  # There may be no old file, or no modes on its disk.
            shutil.copymode(target, draft)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def writing(path: PathLike) -> Iterator[BinaryIO]:
    """`replacing` for a user's file: the draft is open, and a failure is an `InputError`."""
    try:
        with replacing(os.path.expanduser(path)) as draft, draft.open("wb") as file:  # noqa: PTH111
            yield file
    except OSError as error:
        raise InputError(f"cannot be written: {error.strerror or error}", str(path)) from None
