"""Appending to a game record without ever making the game wait for the disk.

One thread writes and another syncs, so a sync that stalls holds up neither play nor the next line.
"""

import os
import threading
from collections.abc import Callable
from pathlib import Path

from referee import storage
from referee.records import archive

PATIENCE_S = 0.25  # the longest that the game waits for a line, and then only once
STALLED_S = 2.0
_RETRY_S = 2.0


class RecordWriter:
    def __init__(self, path: Path, report: Callable[[str], None]) -> None:
        """`report` is told why the record cannot be written, and "" once it can be again."""
        self.path = path
        self._report = report
        self._changed = threading.Condition()
        self._unwritten = bytearray()  # kept while the disk is full, so that nothing is lost
        self._file: int | None = None
        self._written = self._synced = 0
        self._behind = self._closing = self._finished = False
        self._troubles: dict[str, str] = {}
        self._syncer = threading.Thread(target=self._keep_syncing, name="sync", daemon=True)
        threading.Thread(target=self._keep_writing, name="record", daemon=True).start()
        self._syncer.start()

    def append(self, line: bytes) -> None:
        with self._changed:
            self._unwritten += line
            self._changed.notify_all()

    def wait_until_written(self) -> None:
        """After this, killing the process loses nothing, unless a fault has been reported."""
        with self._changed:
            if not self._behind:
                self._changed.wait_for(lambda: self._behind or not self._unwritten, PATIENCE_S)
                if self._unwritten and not self._behind:
                    self._behind = True
                    self._trouble("write", "The disk is slow: saving is behind")

    def close(self, wait_s: float = 0) -> None:
        """What is left is still written and synced, in the background."""
        with self._changed:
            self._closing = True
            self._changed.notify_all()
        self._syncer.join(wait_s)

    def _keep_writing(self) -> None:
        while data := self._next_bytes():
            try:
                self._file = self._open() if self._file is None else self._file
                written = os.write(self._file, data)
            except OSError as error:
                self._wait_for_the_disk(error)
                continue
            with self._changed:
                del self._unwritten[:written]
                self._written += written
                if not self._unwritten:
                    self._behind = False
                    self._trouble("write", "")
                self._changed.notify_all()
        with self._changed:
            self._finished = True
            self._changed.notify_all()

    def _next_bytes(self) -> bytes:
        with self._changed:
            self._changed.wait_for(lambda: self._unwritten or self._closing)
            return bytes(self._unwritten)

    def _open(self) -> int:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        if self.path.exists():
            archive.mend(self.path)
        binary = getattr(os, "O_BINARY", 0)
        return os.open(self.path, os.O_WRONLY | os.O_APPEND | os.O_CREAT | binary, 0o644)

    def _wait_for_the_disk(self, error: OSError) -> None:
        with self._changed:
            self._behind = True
            self._trouble("write", f"The game is not being saved: {error.strerror}")
            self._changed.notify_all()
        threading.Event().wait(_RETRY_S)

    def _keep_syncing(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._written > self._synced or self._finished)
                written = self._written
            if written == self._synced:
                break
            self._sync()
            self._synced = written
        if self._file is not None:
            os.close(self._file)

    def _sync(self) -> None:
        assert self._file is not None
        alarm = threading.Timer(STALLED_S, self._trouble, ("sync", "The disk is slow to save"))
        alarm.daemon = True
        alarm.start()
        trouble = ""
        try:
            os.fsync(self._file)
            if not self._synced:
                storage.sync(self.path.parent)  # or a power cut could lose the new file's name
        except OSError as error:
            trouble = f"The game may not be saved: {error.strerror}"
        alarm.cancel()
        self._trouble("sync", trouble)

    def _trouble(self, job: str, cause: str) -> None:
        with self._changed:
            if self._troubles.get(job, "") != cause:
                self._troubles[job] = cause
                self._report(self._troubles.get("write") or self._troubles.get("sync", ""))
