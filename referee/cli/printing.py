"""Text for people, which may hold users' names."""

import sys
from collections.abc import Iterable

from referee.text import printable


def show(lines: Iterable[str]) -> None:
    for line in lines:
        print(printable(line))


def warn(warning: str) -> None:
    print("referee:", printable(warning), file=sys.stderr, flush=True)
