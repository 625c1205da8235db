"""The command line. Each command is a module, imported only when it is run."""

import logging
import sys
from collections.abc import Sequence
from typing import Any

import typer
from typer.core import TyperCommand, TyperGroup

from sketchzoo.cli.output import complain
from sketchzoo.errors import SketchzooError, UnknownNameError
from sketchzoo.registry import registry, resolve

USER_ERROR = 2


class Commands(TyperGroup):
    """The commands that plugins announce."""

    def list_commands(self, ctx: Any) -> list[str]:
        return [command.name for command in registry().commands]

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        """A stand-in that is enough for the list in `--help`."""
        return TyperCommand(cmd_name, help=registry().commands[cmd_name].help)

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        name, *rest = args
        if name not in registry().commands:
            raise UnknownNameError("command", name, self.list_commands(ctx))
        app = typer.Typer(add_completion=False, rich_markup_mode=None)
        app.command(name)(resolve(registry().commands[name].function))
        return name, typer.main.get_command(app), rest


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command, and return its exit status."""
    logging.basicConfig(format="sketchzoo: %(message)s")
    arguments = sys.argv[1:] if arguments is None else arguments
    group = Commands(name="sketchzoo", help="Models for free-hand sketches.", rich_markup_mode=None)
    try:
        status = group.main([*arguments] or ["--help"], "sketchzoo", standalone_mode=False)
    except (SketchzooError, OSError) as error:
        complain(error)
        return USER_ERROR
    except typer.Abort:
        return 130
    except typer.TyperException as error:
        complain(f"{error.format_message()} See --help.")
        return USER_ERROR
    return status if isinstance(status, int) else 0
