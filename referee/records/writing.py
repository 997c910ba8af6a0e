"""Appending to game records without ever making the game wait for the disk.

One thread writes and another syncs, so a sync that stalls holds up neither play nor the next line.
A file that cannot be written is handed to a third, so it holds up no other file.
"""

import codecs
import logging
import threading
from collections.abc import Callable
from pathlib import Path

from referee.errors import Refused
from referee.messages import Text, _
from referee.records import reading
from referee.storage import files
from referee.worker import Worker

PATIENCE_S = 0.25  # the longest that the game waits for a line, and then only once
STALLED_S = 2.0
_RETRY_S = 2.0
_NOT_SAVED = _("The game is not being saved: {cause}")
_FILE_NOT_SAVED = _("{file} is not being saved: {cause}")

log = logging.getLogger(__name__)


class RecordWriter:
    """One serves all of a box's games, so a game that a full disk held up is saved later."""

    def __init__(self, report: Callable[[Text], None]) -> None:
        """`report` is told why a record cannot be written, and "" once it can be again."""
        self._report = report
        self._changed = threading.Condition()
        self._unwritten: dict[Path, bytearray] = {}
        self._wholes: dict[Path, bytearray] = {}
        self._failing: dict[Path, Text] = {}  # only the retrying thread writes these
        self._latest: Path | None = None
        self._unsynced: set[Path] = set()
        self._mended: set[Path] = set()
        self._new: set[Path] = set()
        self._closing = threading.Event()
        self._troubles: dict[str, Text] = {"behind": "", "refusal": "", "sync": ""}
        self._reported: Text = ""
        self._writer, self._retrier, self._syncer = map(Worker, ("record", "retry", "sync"))

    def append(self, path: Path, line: bytes, whole: bytearray | None = None) -> None:
        """`whole` is all of the record so far. The line is added to it as well."""
        with self._changed:
            if whole is not None:
                whole += line
                self._wholes[path] = whole
            self._unwritten.setdefault(path, bytearray()).extend(line)
            self._latest = path
            self._tell()
        self._writer.add(self._write)

    def note_refusal(self, cause: Text) -> None:
        """Why a line was kept out of its record, or "" for one that was not."""
        self._trouble("refusal", cause and _NOT_SAVED(cause=cause))

    def wait_until_written(self) -> None:
        """After this, killing the process loses nothing but lines whose fault has been reported."""
        with self._changed:
            if not self._changed.wait_for(
                lambda: self._troubles["behind"] or not self._due(), PATIENCE_S
            ):
                self._trouble("behind", _("The disk is slow: saving is behind"))

    def close(self, wait_s: float) -> None:
        self._closing.set()
        for worker in (self._retrier, self._writer, self._syncer):
            worker.close(wait_s)

    def _due(self) -> list[Path]:
        with self._changed:
            return [path for path in self._unwritten if path not in self._failing]

    def _write(self) -> None:
        for path in self._due():
            if cause := self._attempt(path):
                with self._changed:
                    if not self._failing:
                        self._retrier.add(self._retry)
                    self._failing[path] = cause
        with self._changed:
            if not self._due():
                self._troubles["behind"] = ""
            self._tell()

    def _retry(self) -> None:
        """Runs until no file is failing, and tries each once more when the box closes."""
        is_done = False
        while not is_done:
            is_closing = self._closing.wait(_RETRY_S)
            for path in self._failing.copy():
                cause = self._attempt(path)
                with self._changed:
                    if cause:
                        self._failing[path] = cause
                    else:
                        del self._failing[path]
                        self._writer.add(self._write)  # a line may have come just now
                    is_done = is_closing or not self._failing
                    self._tell()

    def _attempt(self, path: Path) -> Text:
        """Why the file could not be written, or ""."""
        try:
            self._write_to(path)
        except OSError as error:
            return files.cause_of(error)
        except Refused as refusal:
            return refusal.message
        except Exception as error:
            log.exception("a record could not be written")
            return repr(error)
        return ""

    def _write_to(self, path: Path) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        if path not in self._mended and path.exists():
            mend(path)
        with self._changed:  # a line that is half written must not be mended away
            self._mended.add(path)
        with path.open("ab", buffering=0) as file:
            is_empty = not file.tell()
            with self._changed:
                if is_empty and path in self._wholes:  # it may have been moved or deleted
                    self._unwritten[path] = self._wholes[path].copy()
                if is_empty:
                    self._new.add(path)
            while path in self._unwritten:
                written = file.write(bytes(self._unwritten[path]))
                with self._changed:
                    del self._unwritten[path][:written]
                    if not self._unwritten[path]:
                        del self._unwritten[path]
                        self._wholes.pop(path, None)
                    self._unsynced.add(path)
                self._syncer.add(self._sync)
        with self._changed:
            self._mended &= {path, *self._unwritten}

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
                files.sync(path)
                if path in self._new:
                    files.sync(path.parent)  # or a power cut could lose a new file's name
                    self._new.discard(path)
            except OSError as error:
                trouble = _("The game may not be saved: {cause}")(cause=files.cause_of(error))
        alarm.cancel()
        alarm.join()
        self._trouble("sync", trouble)

    def _trouble(self, job: str, cause: Text) -> None:
        with self._changed:
            self._troubles[job] = cause
            self._tell()

    def _tell(self) -> None:
        """Call it with the lock held. Trouble with the latest game comes before another file's."""
        troubles = [*self._troubles.values()]
        if self._latest in self._failing:
            troubles.insert(0, _NOT_SAVED(cause=self._failing[self._latest]))
        elif path := next(iter(self._failing), None):
            troubles.append(_FILE_NOT_SAVED(file=path.name, cause=self._failing[path]))
        if (worst := next(filter(None, troubles), "")) != self._reported:
            self._reported = worst
            self._report(worst)
        self._changed.notify_all()


def mend(path: Path) -> None:
    """Makes a readable record fit to append to: plain UTF-8 that ends with a whole line."""
    data = path.read_bytes()
    text = reading.text_of(path)
    whole, end, last = text.rpartition("\n")
    if last:
        text = whole + end if reading.is_cut_short(last) else text + "\n"
    if text.encode() != data.removeprefix(codecs.BOM_UTF8).replace(b"\r\n", b"\n"):
        files.write_whole(path, text.encode())
