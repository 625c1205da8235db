"""Repositories on the Hugging Face Hub: naming them, fetching files, and what a failure means."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from sketchzoo.errors import ModelError, SketchzooError

_PART = r"\w(?:[\w.-]{0,94}\w)?"
_NAME = re.compile(rf"({_PART}/{_PART})(?:@(\w[\w./+-]*))?", re.ASCII)
_LOG_IN = "run `hf auth login` or set HF_TOKEN"


@dataclass(frozen=True)
class Repository:
    id: str
    revision: str | None = None

    def __str__(self) -> str:
        return f"{self.id}@{self.revision}" if self.revision else self.id

    @classmethod
    def parse(cls, text: str) -> Repository | None:
        """What `"owner/repo[@revision]"` names, or None for any other text."""
        match = _NAME.fullmatch(text)
        if match is None or ".." in text or "--" in match[1]:
            return None
        return cls(*match.groups())

    def at(self, revision: str) -> Repository:
        return Repository(self.id, revision)

    def download(self, file: str, **options: Any) -> Path:
        """The file in the Hub's cache, in a folder that is named after its commit."""
        from huggingface_hub import hf_hub_download

        options |= {"revision": self.revision, "library_name": "sketchzoo"}
        with explaining(self, f"download {file} from"):
            return Path(hf_hub_download(self.id, file, **options))

    def is_in_cache(self, cache_dir: str | Path | None = None) -> bool:
        """Whether this machine has loaded from it or pushed to it. The Hub is not asked."""
        from huggingface_hub import constants

        cache = Path(cache_dir or constants.HF_HUB_CACHE).expanduser()
        return (cache / f"models--{self.id.replace('/', '--')}").is_dir()


def status_of(error: BaseException) -> int | None:
    """The HTTP status behind an error of the client, if there is one."""
    return getattr(getattr(error, "response", None), "status_code", None)


@contextmanager
def explaining(repository: Repository, action: str) -> Iterator[None]:
    """Turn whatever the client raises into a `ModelError` of one line."""
    try:
        yield
    except SketchzooError:
        raise
    # The client's failures share no base class: they come from it, its HTTP library and Xet.
    except Exception as error:
        reason = " ".join(_reason(error).split())
        raise ModelError(f"cannot {action} {repository}: {reason}") from error


def _reason(error: BaseException) -> str:
    from huggingface_hub import constants, errors

    # These wrap the failure that says what happened, except for a card that the Hub finds invalid.
    wrappers = (errors.LocalEntryNotFoundError, RuntimeError, ValueError)
    while type(error) in wrappers and error.__cause__ and status_of(error.__cause__) != 400:
        error = error.__cause__
    status, said = status_of(error), getattr(error, "server_message", None) or "no reason given"
    if isinstance(error, errors.GatedRepoError):
        return f"it is gated; ask for access on its page, then {_LOG_IN}"
    if isinstance(error, errors.RepositoryNotFoundError):
        return f"it does not exist or is private; check the name, or {_LOG_IN}"
    if isinstance(error, errors.RevisionNotFoundError):
        return "it has no such revision; expected a branch, a tag or a commit after the @"
    if isinstance(error, errors.RemoteEntryNotFoundError):
        return "it has no such file; expected a repository made by `sketchzoo push`"
    if status == 401 or isinstance(error, errors.LocalTokenNotFoundError):
        return f"the Hub needs a valid token; {_LOG_IN}"
    if status == 403:
        return f"the Hub forbids it ({said:.200}); check the owner's name and the token's rights"
    if status is not None and status < 500 and status not in (408, 429):
        return f"the Hub refused with {status} ({said:.200}); put that right and try again"
    if status is not None:
        return f"the Hub answered {status} ({said:.200}); try again later"
    if constants.HF_HUB_OFFLINE:
        return "offline mode is on, and the cache is not enough; unset HF_HUB_OFFLINE"
    if isinstance(error, errors.LocalEntryNotFoundError):
        return "it is not in the cache; load it once without local_files_only"
    if isinstance(error, OSError | RuntimeError | ValueError):
        return f"{error!s:.300}; put that right and try again"
    # The text of an HTTP library's error can hold the token.
    kind = type(error).__name__
    if kind == "LocalProtocolError":
        return f"the token holds characters that cannot be sent; {_LOG_IN}"
    return f"the connection to {constants.ENDPOINT} failed ({kind}); check it and try again"
