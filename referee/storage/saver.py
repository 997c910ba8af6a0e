"""Saving in the background, and again until it works."""

import logging
import threading
from collections import deque
from collections.abc import Callable, Hashable

from referee.errors import Refused
from referee.messages import Text
from referee.storage import files
from referee.worker import Job, Worker

RETRY_S = 2.0

log = logging.getLogger(__name__)


class Saver:
    """One file's saves are done in order. One that the disk refuses holds up no other file's."""

    def __init__(self, name: str, report: Callable[[Text], None]) -> None:
        """`report` is told why a save has failed, and "" once all is saved."""
        self._report = report
        self.worker = Worker(name)
        self._waiting: dict[Hashable, deque[Job]] = {}  # only the worker touches it
        self._retry: threading.Timer | None = None

    def add(self, file: Hashable, save: Job, replaces: bool = False) -> None:
        """With `replaces`, it makes this file's earlier saves needless."""

        def begin() -> None:
            if replaces:
                self._waiting.pop(file, None)
            self._waiting.setdefault(file, deque()).append(save)
            self._save()

        self.worker.add(begin)

    def close(self, wait_s: float) -> None:
        self.worker.add(lambda: self._save(may_retry=False))
        self.worker.close(wait_s)

    def _save(self, may_retry: bool = True) -> None:
        if self._retry:
            self._retry.cancel()
        if not self._waiting:
            return
        trouble: Text = ""
        for file, saves in self._waiting.copy().items():
            try:
                while saves:
                    trouble = self._do_first(saves) or trouble
                del self._waiting[file]
            except OSError as error:
                trouble = files.cause_of(error)
        self._report(trouble)
        if self._waiting and may_retry:
            self._retry = threading.Timer(RETRY_S, self.worker.add, (self._save,))
            self._retry.daemon = True
            self._retry.start()

    @staticmethod
    def _do_first(saves: deque[Job]) -> Text:
        """Only a fault of the disk's may pass, so after any other the save is given up."""
        save = saves.popleft()
        try:
            save()
        except OSError:
            saves.appendleft(save)
            raise
        except Refused as refusal:
            return refusal.message
        except Exception as error:
            log.exception("a save failed")
            return repr(error)
        return ""
