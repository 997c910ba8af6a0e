"""Appending to game records without ever making the game wait for the disk.

One thread writes and another syncs, so a sync that stalls holds up neither play nor the next line.
"""

import threading
from collections.abc import Callable
from pathlib import Path

from referee import storage
from referee.errors import Refused
from referee.messages import Text, _
from referee.records import archive
from referee.worker import Worker

PATIENCE_S = 0.25  # the longest that the game waits for a line, and then only once
STALLED_S = 2.0
_RETRY_S = 2.0


class RecordWriter:
    """One serves all of a box's games, so a game that a full disk held up is saved later."""

    def __init__(self, report: Callable[[Text], None]) -> None:
        """`report` is told why a record cannot be written, and "" once it can be again."""
        self._report = report
        self._changed = threading.Condition()
        self._unwritten: dict[Path, bytearray] = {}
        self._unsynced: set[Path] = set()
        self._mended: set[Path] = set()
        self._named: Path | None = None
        self._closing = threading.Event()
        self._troubles: dict[str, Text] = {"write": "", "sync": ""}
        self._writer, self._syncer = Worker("record"), Worker("sync")

    def append(self, path: Path, line: bytes) -> None:
        with self._changed:
            self._unwritten.setdefault(path, bytearray()).extend(line)
        self._writer.add(self._write)

    def wait_until_written(self) -> None:
        """After this, killing the process loses nothing, unless a fault has been reported."""
        with self._changed:
            troubles = self._troubles
            if not self._changed.wait_for(
                lambda: troubles["write"] or not self._unwritten, PATIENCE_S
            ):
                self._trouble("write", _("The disk is slow: saving is behind"))

    def close(self, wait_s: float) -> None:
        self._closing.set()
        self._writer.add(self._write)
        self._writer.close(wait_s)
        self._syncer.close(wait_s)

    def _write(self) -> None:
        trouble: Text = ""
        for path in self._unwritten.copy():
            try:
                self._write_to(path)
            except (OSError, Refused) as error:
                cause = error.message if isinstance(error, Refused) else storage.cause_of(error)
                trouble = _("The game is not being saved: {cause}")(cause=cause)
        with self._changed:
            if trouble or not self._unwritten:
                self._trouble("write", trouble)
        if trouble and not self._writer.waiting and not self._closing.wait(_RETRY_S):
            self._writer.add(self._write)

    def _write_to(self, path: Path) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        if path not in self._mended and path.exists():
            archive.mend(path)
        with self._changed:  # a line that is half written must not be mended away
            self._mended = {*self._mended.intersection(self._unwritten), path}
        with path.open("ab", buffering=0) as file:
            while path in self._unwritten:
                written = file.write(bytes(self._unwritten[path]))
                with self._changed:
                    del self._unwritten[path][:written]
                    if not self._unwritten[path]:
                        del self._unwritten[path]
                    self._unsynced.add(path)
                self._syncer.add(self._sync)

    def _sync(self) -> None:
        with self._changed:
            paths, self._unsynced = self._unsynced, set()
        if not paths:
            return
        alarm = threading.Timer(STALLED_S, self._trouble, ("sync", _("The disk is slow to save")))
        alarm.daemon = True
        alarm.start()
        trouble: Text = ""
        for path in paths:
            try:
                storage.sync(path)
                if path != self._named:
                    storage.sync(path.parent)  # or a power cut could lose a new file's name
                    self._named = path
            except OSError as error:
                trouble = _("The game may not be saved: {cause}")(cause=storage.cause_of(error))
        alarm.cancel()
        alarm.join()
        self._trouble("sync", trouble)

    def _trouble(self, job: str, cause: Text) -> None:
        with self._changed:
            if self._troubles[job] != cause:
                self._troubles[job] = cause
                self._report(self._troubles["write"] or self._troubles["sync"])
            self._changed.notify_all()
