"""Where the log goes: all of it to the journal or with --verbose, and otherwise only errors."""

import logging
import os

from referee.text import printable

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
    log.setLevel(logging.DEBUG if verbose or to_journal else logging.ERROR)
