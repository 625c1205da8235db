"""The release step: the embedded hub goes to an organisation on the Hub."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from sketchzoo.errors import ModelError
from sketchzoo.hub.config import WEIGHTS
from sketchzoo.hub.pushing import Upload, push
from sketchzoo.hub.remote import Repository
from sketchzoo.registry.embedded import add_to_record, model_folders, published, read_record


@dataclass(frozen=True)
class Publication:
    name: str
    repository: str
    revision: str | None
    """None in a dry run."""
    bytes: int


def publish(organization: str, *, dry_run: bool = False) -> Iterator[Publication]:
    """Push each folder of the embedded hub to `organization/name`, and record its revision.

    Every folder is checked before the first is uploaded. The Hub makes no commit for a folder that
    it already holds, so a second run does only what the first one left.
    """
    read_record()
    targets = {folder: _target(organization, folder) for folder in model_folders()}
    uploads = {folder: Upload.of(folder) for folder in targets if (folder / WEIGHTS).is_file()}
    for folder, target in targets.items():
        if folder not in uploads and not (published(folder.name) or "").startswith(f"{target}@"):
            raise ModelError(
                f"{folder} has no {WEIGHTS} and is not published as {target}; "
                "restore the weights, or remove the folder"
            )
    for folder, target in targets.items():
        if folder not in uploads:
            yield Publication(folder.name, target.id, read_record()[folder.name]["revision"], 0)
            continue
        revision = None if dry_run else push(uploads[folder], target, private=False).revision
        if revision:
            add_to_record(folder.name, target.id, revision)
        yield Publication(folder.name, target.id, revision, (folder / WEIGHTS).stat().st_size)


def _target(organization: str, folder: Path) -> Repository:
    name = f"{organization}/{folder.name}"
    if Repository.parse(name) != Repository(name):
        raise ModelError(f"{name!r} cannot be a repository; expected an owner's name as --org")
    return Repository(name)
