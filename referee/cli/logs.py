"""Where the log goes: all of it to the journal or with --verbose, and otherwise only errors.

The box also keeps its latest faults in a file, for `referee doctor --report`.
"""

import contextlib
import logging
import logging.handlers
import os
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from referee.errors import Refused
from referee.storage import files
from referee.text import printable
from referee.worker import Worker

KEPT_BYTES = 100_000  # in each of two files
_SYSLOG_PRIORITIES = {"DEBUG": 7, "INFO": 6, "WARNING": 4, "ERROR": 3, "CRITICAL": 2}


class _Formatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return "\n".join(map(printable, super().format(record).split("\n")))


class _JournalFormatter(_Formatter):
    """systemd takes a line's priority from its prefix."""

    def format(self, record: logging.LogRecord) -> str:
        prefix = f"<{_SYSLOG_PRIORITIES[record.levelname]}>"
        return "\n".join(prefix + line for line in super().format(record).splitlines())


def configure(verbose: bool) -> None:
    handler, error_stream = logging.StreamHandler(), os.fstat(2)
    # A desktop's terminal inherits this variable too, but has a stream of its own.
    to_journal = os.environ.get("JOURNAL_STREAM") == f"{error_stream.st_dev}:{error_stream.st_ino}"
    formatter = _JournalFormatter if to_journal else _Formatter
    handler.setFormatter(formatter("%(name)s: %(message)s"))
    log = logging.getLogger("referee")
    log.handlers = [handler]
    handler.setLevel(logging.DEBUG if verbose or to_journal else logging.ERROR)
    log.setLevel(logging.DEBUG)


class _KeptFile(logging.handlers.RotatingFileHandler):
    """It writes on a thread of its own, so that a slow SD card does not hold up the game."""

    def __init__(self, path: Path) -> None:
        super().__init__(path, maxBytes=KEPT_BYTES, backupCount=1, errors="replace", delay=True)
        self.writer = Worker("log")

    def emit(self, record: logging.LogRecord) -> None:
        self.writer.add(partial(super().emit, record))

    def handleError(self, record: logging.LogRecord) -> None:
        """A disk that cannot be written is on the screen already."""


@contextlib.contextmanager
def kept_in(path: Path) -> Iterator[None]:
    file, log = _KeptFile(path), logging.getLogger("referee")
    file.setFormatter(_Formatter("%(asctime)s %(name)s: %(message)s"))
    file.setLevel(logging.WARNING)
    log.addHandler(file)
    try:
        yield
    finally:
        log.removeHandler(file)
        file.writer.add(file.close)
        file.writer.close(wait_s=1)


def kept_lines(path: Path) -> list[str]:
    lines: list[str] = []
    for each in (path.with_name(f"{path.name}.1"), path):
        with contextlib.suppress(Refused):
            lines += (
                []
                if files.is_special(each)
                else files.read_bytes(each).decode(errors="replace").splitlines()
            )
    return lines
