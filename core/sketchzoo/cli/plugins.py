"""`sketchzoo plugins`"""

from dataclasses import asdict

from sketchzoo.cli.output import AsJson, print_json, printable
from sketchzoo.registry import registry


def command(as_json: AsJson = False) -> None:
    """Show the installed plugins, what each adds, and why one failed."""
    for plugin in registry().plugins:
        adds = registry().added_by(plugin)
        if as_json:
            print_json([asdict(plugin) | {"adds": adds}])
            continue
        lines = [f"{plugin.name} ({plugin.distribution} {plugin.version})"]
        lines += [f"  {kind}: {', '.join(names)}" for kind, names in adds.items()]
        lines += [f"  problem: {problem}" for problem in plugin.problems]
        print(*map(printable, lines), sep="\n")
