"""`sketchzoo push`"""

from typing import Annotated

import typer

from sketchzoo.cli.output import AsJson, print_json
from sketchzoo.hub.locating import locate


def command(
    model: Annotated[str, typer.Argument(help="A folder, a name or owner/repo.")],
    repo: Annotated[str, typer.Argument(help="The repository to push to, as owner/repo.")],
    private: Annotated[
        bool, typer.Option("--private", help="Create it private, and refuse one that is public.")
    ] = False,
    message: Annotated[str | None, typer.Option(help="The commit's message.")] = None,
    as_json: AsJson = False,
) -> None:
    """Upload a model's config, weights and card, and print the name that loads this commit."""
    from sketchzoo.hub.pushing import Upload, destination, push

    repository = destination(repo)
    pushed = push(Upload.of(locate(model)), repository, private or None, commit_message=message)
    if as_json:
        print_json([{"repository": pushed.id, "revision": pushed.revision}])
    else:
        print(pushed)
