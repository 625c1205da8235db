"""Uploading a model to the Hub, as one commit."""

import logging
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from huggingface_hub import CommitOperationAdd, HfApi
from huggingface_hub.errors import HfHubHTTPError, RemoteEntryNotFoundError

from sketchzoo.errors import ModelError
from sketchzoo.hub import cards
from sketchzoo.hub.config import CARD, CONFIG, WEIGHTS, read_config
from sketchzoo.hub.loading import load
from sketchzoo.hub.model import Model
from sketchzoo.hub.remote import Repository, explaining, status_of

log = logging.getLogger(__name__)
ATTEMPTS = 3
PARENT_MOVED = 412
CARD_KEPT = (
    "kept the edited card of %s, which may describe older weights; "
    "to replace it, run `hf upload %s FOLDER/README.md README.md`"
)


@dataclass(frozen=True)
class Upload:
    """A model folder that is known to load, and the card that goes with it."""

    folder: Path
    name: str
    card: bytes

    @classmethod
    def of(cls, folder: Path) -> Upload:
        model = load(folder, device="cpu")
        if (folder / CARD).is_file():
            return cls(folder, model.config.name, (folder / CARD).read_bytes())
        parameters = sum(parameter.numel() for parameter in model.parameters())
        return cls(folder, model.config.name, cards.generate(model.config, parameters).encode())


def destination(repo: str) -> Repository:
    repository = Repository.parse(repo)
    if repository is None or repository.revision:
        raise ModelError(f"cannot push to {repo!r}; expected owner/repo, such as 'me/my-model'")
    return repository


def push_model(
    model: Model,
    repo: str,
    private: bool | None = None,
    *,
    int8: bool = False,
    token: str | None = None,
    commit_message: str | None = None,
) -> str:
    """Upload a model that is in memory, and return `"owner/repo@revision"`."""
    repository = destination(repo)
    with TemporaryDirectory(prefix="sketchzoo-") as folder:
        upload = Upload.of(model.save_pretrained(folder, int8=int8))
        return str(push(upload, repository, private, token=token, commit_message=commit_message))


def push(
    upload: Upload,
    repository: Repository,
    private: bool | None = None,
    *,
    token: str | None = None,
    commit_message: str | None = None,
) -> Repository:
    """Upload the stored files as they are, and return the repository at the new commit.

    `private=None` leaves the visibility to the Hub. The visibility is never changed.
    """
    api = HfApi(token=token, library_name="sketchzoo")
    with explaining(repository, "push to"):
        api.create_repo(repository.id, private=private, exist_ok=True)
        for _ in range(ATTEMPTS):
            head = _head(api, repository, private)
            _refuse_foreign(api, head)
            files: dict[str, Path | bytes] = {
                name: upload.folder / name for name in (CONFIG, WEIGHTS)
            }
            theirs = _edited_card(api, head)
            if theirs is None:
                files[CARD] = upload.card
            try:
                # With a parent, the Hub refuses the commit if the card has changed meanwhile.
                commit = api.create_commit(
                    repository.id,
                    [CommitOperationAdd(name, content) for name, content in files.items()],
                    commit_message=commit_message or f"Upload {upload.name}",
                    parent_commit=head.revision,
                )
            except HfHubHTTPError as error:
                if status_of(error) != PARENT_MOVED:
                    raise
                continue
            if theirs not in (None, upload.card):
                log.warning(CARD_KEPT, repository, repository)
            return repository.at(commit.oid)
    raise ModelError(f"{repository} kept changing during the push; push again when it is quiet")


def _head(api: HfApi, repository: Repository, private: bool | None) -> Repository:
    """The newest commit. Creating a repository that exists leaves its visibility as it was."""
    info = api.model_info(repository.id)
    if private is not None and bool(info.private) != bool(private):
        actual, wanted = ("public", "private") if private else ("private", "public")
        raise ModelError(
            f"{repository} exists and is {actual}, so nothing was uploaded; "
            f"make it {wanted} in its settings on the Hub, or push to another name"
        )
    return Repository(repository.id, info.sha)


def _existing(api: HfApi, head: Repository, file: str) -> Path | None:
    try:
        return Path(api.hf_hub_download(head.id, file, revision=head.revision))
    except RemoteEntryNotFoundError:
        return None


def _edited_card(api: HfApi, head: Repository) -> bytes | None:
    path = _existing(api, head, CARD)
    return None if path is None or cards.is_generated(card := path.read_bytes()) else card


def _refuse_foreign(api: HfApi, head: Repository) -> None:
    if config := _existing(api, head, CONFIG):
        try:
            read_config(config.parent)
        except ModelError:
            raise ModelError(
                f"{head.id} holds a {CONFIG} of another program or a newer sketchzoo, so nothing "
                "was uploaded; push to another name, or delete that file on the Hub"
            ) from None
