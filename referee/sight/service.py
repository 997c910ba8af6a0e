"""The sight service: it keeps the deck, and runs the child process while there is a task."""

import contextlib
import threading
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from referee.devices.child_pipes import Message
from referee.devices.child_process import ChildEnded, ChildProcess, next_pause
from referee.devices.status import Device, DeviceStatus, FaultKind, cause_of
from referee.errors import Refused
from referee.messages import _
from referee.sight import child, deck_file
from referee.sight.messages import (
    BareTable,
    DeckLoaded,
    Film,
    LearntDeck,
    Order,
    Recall,
    Report,
    ShowRow,
    Task,
)
from referee.worker import Worker

STARTS_WITHIN_S = 60.0  # OpenCV loads slowly from an SD card
SILENT_S = 8.0
EXAMINES_A_ROW_WITHIN_S = 60.0  # that is heavy work for a small Pi, and no game is waiting
LOOKS_EVERY_S, CLOSES_WITHIN_S = 0.2, 1.5
WORKED_S = 30.0  # a child that lived so long is started again at once
_ENVIRONMENT = {"OPENCV_VIDEOIO_V4L_SELECT_TIMEOUT": "2", "MALLOC_ARENA_MAX": "2"}


class Service:
    """Any thread may call it. With no camera chosen it has no thread and reads no file."""

    def __init__(self, post: Callable[[Report | DeviceStatus], None], deck: Path) -> None:
        self._post, self._deck = post, deck_file.stored(deck)
        self._camera = ""
        self._task: Task = None
        self._film: Film | None = None
        self._table: BareTable | None = None
        self._child: ChildProcess | None = None
        self._lock = threading.Lock()
        self._is_over = threading.Event()
        self._workers: tuple[Worker, Worker] | None = None
        self._heard_at = 0.0

    def use(self, camera: str) -> None:
        """`camera` is a part of its name, or "" for none."""
        if camera == self._camera:
            return
        if not self._workers:
            self._workers = Worker("sight"), Worker("deck")
        self.obey(None)
        self._camera = camera

    def load(self) -> None:
        """A damaged deck is set aside."""
        if self._workers:
            self._workers[1].add(self._load)

    def obey(self, order: Order) -> None:
        with self._lock:
            was_idle = self._task is None
            if isinstance(order, Film):
                self._film = order if order.path else None
            elif not isinstance(order, Recall):
                self._task = order
            if order is None:
                self._is_over.set()
                self._is_over = threading.Event()
                self._child = self._table = None
            elif self._child:
                self._child.send(order)
            elif was_idle and self._task and self._camera and self._workers:
                self._workers[0].add(partial(self._supervise, self._camera, self._is_over))

    def keep(self, deck: LearntDeck) -> None:
        if self._workers:
            self._workers[1].add(partial(self._save, deck))

    def close(self) -> None:
        self.obey(None)
        for worker in self._workers or ():
            worker.close(2.0)

    def _load(self) -> None:
        self._post(DeckLoaded(self._deck.load()))
        if self._deck.fault:
            self._post(DeviceStatus(Device.FILES, False, self._deck.fault.message))

    def _save(self, deck: LearntDeck) -> None:
        try:
            self._deck.write(deck_file.as_bytes(deck))
        except (OSError, Refused) as error:
            cause = error.message if isinstance(error, Refused) else cause_of(error)
            self._post(
                DeviceStatus(Device.FILES, False, _("The deck was not saved: {cause}")(cause=cause))
            )

    def _supervise(self, camera: str, is_over: threading.Event) -> None:
        pause_s = 0.0
        while not is_over.wait(pause_s):
            began = time.monotonic()
            with contextlib.suppress(ChildEnded, OSError):
                self._run_a_child(camera, is_over)
            if not is_over.is_set():
                self._post(
                    DeviceStatus(
                        Device.CAMERA, False, _("it has stopped answering"), FaultKind.STALLED
                    )
                )
            pause_s = next_pause(pause_s, had_worked=time.monotonic() > began + WORKED_S)

    def _run_a_child(self, camera: str, is_over: threading.Event) -> None:
        self._heard_at = time.monotonic() + STARTS_WITHIN_S
        process = ChildProcess(
            child.__file__, camera, env=_ENVIRONMENT, take=partial(self._take, is_over)
        )
        with contextlib.closing(process):
            with self._lock:
                if not is_over.is_set():
                    self._child = process
                    for order in filter(None, (self._table, self._task, self._film)):
                        process.send(order)
            try:
                while not is_over.is_set() and not self._has_stalled():
                    process.check(LOOKS_EVERY_S)
                if is_over.is_set():  # so that a film is given its ending
                    process.send(None)
                    process.check(CLOSES_WITHIN_S)
            finally:
                with self._lock:
                    self._child = None

    def _has_stalled(self) -> bool:
        patience_s = EXAMINES_A_ROW_WITHIN_S if isinstance(self._task, ShowRow) else SILENT_S
        return time.monotonic() > self._heard_at + patience_s

    def _take(self, is_over: threading.Event, message: Message) -> bool:
        self._heard_at = time.monotonic()
        if message[0] is None or is_over.is_set():
            return True
        if isinstance(message[0], BareTable):
            self._table = message[0]
        else:
            self._post(message[0])
        return True
