"""`sketchzoo info`"""

from collections.abc import Iterator
from typing import Annotated, Any

import msgspec
import typer

from sketchzoo.cli.output import AsJson, print_json, print_table
from sketchzoo.hub.config import read_config
from sketchzoo.hub.locating import identify, locate
from sketchzoo.registry import ModelSpec, registry
from sketchzoo.registry.embedded import has_weights
from sketchzoo.registry.listing import shown

LABELS_SHOWN = 8


def command(
    model: Annotated[str, typer.Argument(help="A name, owner/repo or a folder.")],
    as_json: AsJson = False,
) -> None:
    """Describe one model. --json gives its whole config, with every label."""
    if isinstance(spec := identify(model), ModelSpec) and not has_weights(spec):
        facts = {key: getattr(spec, key) for key in ("name", "architecture", "settings", "recipe")}
    else:
        facts = msgspec.to_builtins(read_config(locate(model, weights=False)))
    if facts["architecture"] in registry().architectures:
        architecture = registry().architectures[facts["architecture"]]
        facts |= {
            key: getattr(architecture, key) for key in ("tasks", "summary", "paper", "departures")
        }
    if as_json:
        print_json([facts])
    else:
        print_table(row for row in _rows(facts) if row[1])


def _rows(facts: dict[str, Any]) -> Iterator[tuple[str, str]]:
    for key in ("name", "architecture", "summary", "paper"):
        yield key, facts.get(key, "")
    for departure in facts.get("departures", ()):
        yield "departure", departure
    yield "tasks", ", ".join(facts.get("tasks", ()))
    for key in ("settings", "preprocessing"):
        yield key, ", ".join(f"{name}={value}" for name, value in facts.get(key, {}).items())
    if "labels" not in facts:
        yield "weights", f"none; run `sketchzoo train {facts['name']} --data PATH --out DIR`"
        return
    labels = facts["labels"]
    more = ", ..." if len(labels) > LABELS_SHOWN else ""
    yield "labels", f"{len(labels)}: {', '.join(labels[:LABELS_SHOWN])}{more}"
    for run in facts["history"]:
        yield "trained", "as {model} on {dataset}, {minutes:.0f} min on {hardware}".format(**run)
    for result in facts["results"]:
        yield (
            "measured",
            "{} {metric} on {dataset} {split}".format(
                shown(result["metric"], result["value"]), **result
            ),
        )
    for name, value in facts["published"].items():
        yield "published", f"{shown(name, value)} {name}"
