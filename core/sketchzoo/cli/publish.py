"""`sketchzoo publish`"""

from dataclasses import asdict
from typing import Annotated

import typer

from sketchzoo.cli.output import AsJson, complain, print_json


def command(
    org: Annotated[str, typer.Option(help="The owner of the repositories on the Hub.")],
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Check and list the models; upload nothing.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Upload every folder of hub_cards/, and record the revisions in hub_cards/published.json."""
    from sketchzoo.hub.publishing import publish

    for done in publish(org, dry_run=dry_run):
        if as_json:
            print_json([asdict(done)])
        elif done.revision:
            print(f"{done.name} is at {done.repository}@{done.revision}", flush=True)
        else:
            print(f"{done.name} would go to {done.repository} ({done.bytes / 1e6:.1f} MB)")
    if not dry_run:
        complain("published; commit hub_cards/published.json")
