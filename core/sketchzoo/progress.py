"""Progress on stderr."""

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeRemainingColumn


def progress_bar(visible: bool) -> Progress:
    """A bar on a terminal. Lines printed through its `console` also reach a log file."""
    console = Console(stderr=True, quiet=not visible, markup=False, highlight=False, soft_wrap=True)
    return Progress(
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        TaskProgressColumn(),
        TimeRemainingColumn(),
        console=console,
        transient=True,
        refresh_per_second=2,
        redirect_stdout=False,
        disable=not (visible and console.is_terminal),
    )
