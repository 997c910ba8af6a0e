"""Telling the box how a part is doing."""

import threading

from referee.devices.inputs import DeviceStatus, Post


class StatusReporter:
    """Posts a part's news when it changes, so that a retry that fails again says nothing."""

    def __init__(self, post: Post, part: str) -> None:
        self._post = post
        self._part = part
        self._latest: DeviceStatus | None = None
        self._lock = threading.Lock()

    def working(self, name: str) -> None:
        self._tell(DeviceStatus(self._part, True, name))

    def failed(self, cause: str) -> None:
        self._tell(DeviceStatus(self._part, False, cause))

    def _tell(self, news: DeviceStatus) -> None:
        with self._lock:
            if news != self._latest:
                self._latest = news
                self._post(news)


def cause_of(error: BaseException) -> str:
    """An error as one line."""
    text = error.strerror if isinstance(error, OSError) and error.strerror else str(error)
    return " ".join(text.strip("'").split()) or type(error).__name__
