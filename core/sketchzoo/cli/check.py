"""`sketchzoo check`"""

from collections import Counter
from typing import Annotated

import typer

from sketchzoo.cli.output import AsJson, complain, print_json, printable

FIELDS = ("model", "check", "status", "detail")


def command(
    model: Annotated[
        str, typer.Argument(help="A name, with weights or not, owner/repo or folder.")
    ],
    as_json: AsJson = False,
) -> None:
    """Run the conformance checks on a model. The exit status is 1 if any fails."""
    from sketchzoo.testing import cases

    counts: Counter[str] = Counter()
    for case in cases(model):
        outcome = case.run()
        counts[outcome.status] += 1
        if as_json:
            print_json([{name: getattr(outcome, name) for name in FIELDS}])
        else:
            detail = outcome.detail and f": {outcome.detail}"
            print(printable(f"{outcome.status:<8} {outcome.check}{detail}"), flush=True)
    complain(f"{model}: " + ", ".join(f"{count} {status}" for status, count in counts.items()))
    if counts["failed"]:
        raise typer.Exit(1)
