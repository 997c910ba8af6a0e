"""Work off the game's thread. Unlike an executor's, these threads cannot hold up the exit."""

import logging
import queue
import threading
from collections.abc import Callable

Job = Callable[[], object]

log = logging.getLogger(__name__)


def start_thread(name: str, work: Job) -> threading.Thread:
    thread = threading.Thread(target=work, name=name, daemon=True)
    thread.start()
    return thread


class Worker:
    """Does jobs in order. One that raises is logged, and the next is done all the same."""

    def __init__(self, name: str) -> None:
        self._jobs: queue.SimpleQueue[Job | None] = queue.SimpleQueue()
        self._thread = start_thread(name, self._work)

    @property
    def waiting(self) -> int:
        return self._jobs.qsize()

    @property
    def has_ended(self) -> bool:
        return not self._thread.is_alive()

    def add(self, job: Job) -> None:
        self._jobs.put(job)

    def close(self, wait_s: float = 0) -> None:
        """The jobs already added are still done."""
        self._jobs.put(None)
        self._thread.join(wait_s)

    def _work(self) -> None:
        while job := self._jobs.get():
            try:
                job()
            except Exception:
                log.exception("a job on the %s thread failed", self._thread.name)
