"""`sketchzoo new-plugin`"""

import os
import re
import shlex
from importlib.util import find_spec
from pathlib import Path
from string import Template
from typing import Annotated

import typer

from sketchzoo.cli.output import complain
from sketchzoo.errors import InputError
from sketchzoo.registry import registry

TEMPLATES = Path(__file__).with_name("plugin_template")
FILES = {
    "pyproject.toml": "pyproject.toml",
    "README.md": "README.md",
    "gitignore": ".gitignore",
    "init.py": "src/{package}/__init__.py",
    "model.py": "src/{package}/model.py",
    "test_model.py": "tests/test_{package}.py",
}
LONGEST_NAME = 40
_NAME = re.compile(r"[A-Za-z0-9]+([-_.][A-Za-z0-9]+)*")


def command(
    name: Annotated[str, typer.Argument(help="The name of the model, such as my-net.")],
    out: Annotated[
        Path | None, typer.Option(help="The package's root. By default, sketchzoo-NAME.")
    ] = None,
) -> None:
    """Write a new plugin package with a small working model and its tests."""
    package = _package_for(name)
    distribution = package.replace("_", "-")
    root = Path(distribution) if out is None else out.expanduser()
    targets = {template: root / path.format(package=package) for template, path in FILES.items()}
    for target in targets.values():
        blocking = [each for each in target.parents if os.path.lexists(each) and not each.is_dir()]
        if blocking or os.path.lexists(target):
            taken = blocking[0] if blocking else target
            raise InputError(f"{taken} exists, so nothing was written; give --out a new folder")
    for template, target in targets.items():
        text = Template((TEMPLATES / f"{template}.tmpl").read_text("utf-8"))
        target.parent.mkdir(parents=True, exist_ok=True)
        with target.open("x", encoding="utf-8") as file:
            file.write(text.substitute(name=name, package=package, distribution=distribution))
    # Without a slash, pip would take the folder's name for that of a package to download.
    folder = shlex.quote(f"./{root}" if len(root.parts) == 1 else str(root))
    complain(f"wrote {root}; next: pip install -e {folder} && sketchzoo check {name}")


def _package_for(name: str) -> str:
    """The Python package for a model's name, if both are usable and free."""
    if len(name) > LONGEST_NAME or not _NAME.fullmatch(name):
        raise InputError(
            f"got the name {name!r}; expected up to {LONGEST_NAME} ASCII letters and digits, "
            "with single hyphens, underscores or dots between them, such as my-net"
        )
    for table in (registry().models, registry().architectures):
        if owner := table.owners.get(name):
            raise InputError(f"{owner.name} has the {table.kind} {name!r}; choose another name")
    package = "sketchzoo_" + re.sub("[-.]", "_", name.lower()).removeprefix("sketchzoo_")
    # A bare folder of that name in the working directory counts as a package, and has no origin.
    if (installed := find_spec(package)) and installed.origin:
        raise InputError(f"the package {package} is installed already; choose another name")
    return package
