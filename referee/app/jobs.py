"""Work with the disk, done in order and off the game's thread."""

import logging
import queue
import threading
from collections.abc import Callable

from referee.devices.inputs import Post
from referee.devices.status import Device, DeviceStatus, cause_of

log = logging.getLogger(__name__)


class Chores:
    def __init__(self, post: Post) -> None:
        self._post = post
        self._jobs: queue.SimpleQueue[tuple[str, Callable[[], object]] | None] = queue.SimpleQueue()
        self._thread = threading.Thread(target=self._work, name="chores", daemon=True)
        self._thread.start()

    def add(self, what: str, job: Callable[[], object]) -> None:
        """`what` finishes the sentence "Could not ...". The box is woken when the job ends."""
        self._jobs.put((what, job))

    def close(self, wait_s: float) -> None:
        self._jobs.put(None)
        self._thread.join(wait_s)

    def _work(self) -> None:
        while chore := self._jobs.get():
            what, job = chore
            try:
                job()
            except Exception as error:
                log.debug("could not %s", what, exc_info=True)
                self._post(
                    DeviceStatus(Device.FILES, False, f"Could not {what}: {cause_of(error)}")
                )
            else:
                self._post(DeviceStatus(Device.FILES, True))
