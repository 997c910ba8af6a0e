"""Progress and warnings go to standard error, which leaves standard output to the results."""

import contextlib
import sys
import time
from collections.abc import Callable, Iterator

QUIET_S = 2.0  # a job shorter than this shows nothing
_LINE_EVERY_S = 5.0

Advance = Callable[[float, float | None], None]
"""Told how much is done, and out of what if that is known."""


@contextlib.contextmanager
def progress(doing: str) -> Iterator[Advance]:
    """A bar on a terminal; in a log, a line now and then."""
    if sys.stderr.isatty():
        from rich.console import Console
        from rich.progress import Progress

        # Results that share the terminal are printed above the bar; piped ones are left alone.
        console = Console(stderr=True)
        with Progress(console=console, transient=True, redirect_stdout=sys.stdout.isatty()) as bar:
            task = bar.add_task(doing, total=None)
            yield lambda done, total: bar.update(task, completed=done, total=total)
        return
    due = time.monotonic() + QUIET_S

    def write_a_line(done: float, total: float | None) -> None:
        nonlocal due
        if time.monotonic() >= due:
            due = time.monotonic() + _LINE_EVERY_S
            share = f": {done / total:.0%}" if total else "..."
            print(doing + share, file=sys.stderr, flush=True)

    yield write_a_line
