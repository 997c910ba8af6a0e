"""What sight does with each of the camera's frames, for the task in hand."""

import math
from collections import deque
from collections.abc import Callable

import numpy as np

from referee.devices.camera.capture import Shot
from referee.sight import messages
from referee.sight.filming import Filming
from referee.sight.messages import (
    Aim,
    BareTable,
    Looked,
    Outline,
    Report,
    ShowRow,
    Snapshot,
    StandBy,
    View,
    Watch,
)
from referee.sight.reader import quality
from referee.sight.reader.changes import Glance, glance_at
from referee.sight.reader.faces import Deck
from referee.sight.reader.pictures import Frame, Picture, as_jpeg, scaled
from referee.sight.reader.rows import row_on
from referee.sight.reader.watcher import Watcher

REMEMBERED_S = 3.0  # a shout is reported over a second after it began
READ_WITHIN_S = 0.15  # of a card's first frame
LIVE_WIDTH, LIVE_EVERY_S, JUDGED_EVERY_S = 640, 0.15, 1.0
RECALLED_WIDTH = 1280
ROW_STILL_S, MOVING = 0.6, 0.0005  # the second is a share of the picture


class Looking:
    def __init__(self, report: Callable[[Report | BareTable], None]) -> None:
        self.view = View.CLEAR  # as far as it stops the piles from being watched
        self._report = report
        self._task: messages.Task = None
        self._watcher: Watcher | None = None
        self._recent: deque[tuple[Shot, tuple[tuple[str, Outline], ...]]] = deque()
        self._glance: Glance | None = None
        self._filming: Filming | None = None
        self._table = self._latest = b""  # the camera's own JPEGs
        self._live_view = View.CLEAR
        self._sent_at = self._judged_at = self._moved_at = -math.inf
        self._is_examined = False

    def obey(self, order: messages.Order | BareTable) -> None:
        if isinstance(order, BareTable):
            self._table = order.jpeg
            return
        if self._filming and isinstance(order, messages.Film | None):
            self._filming.close()
        if isinstance(order, messages.Film):
            self._filming = Filming(order) if order.path else None
            return
        if isinstance(order, messages.Recall):
            self._recall(order.at)
            return
        before, self._task, self._is_examined = self._task, order, False
        if isinstance(order, ShowRow) and isinstance(before, Aim):
            self._take_the_table()
        if not (isinstance(order, Watch) and order.deck):
            self._watcher = None
            return
        if not (self._watcher and isinstance(before, Watch) and before.key == order.key):
            deck = Deck.of(order.deck)
            self._watcher = Watcher(deck, order.players, order.places, sit_clockwise=True)
        self._watcher.players, self._watcher.flip_in_turn = list(order.players), order.flip_in_turn

    def film(self, shot: Shot) -> None:
        """For the thread that captures, so that a film has the frames that a slow reader skips."""
        if filming := self._filming:
            filming.add(shot)

    def feed(self, shot: Shot) -> None:
        task, watcher = self._task, self._watcher
        sightings: list[messages.Sighting] = []
        if watcher or not isinstance(task, Watch):
            if not (frame := Frame.of_jpeg(shot.at, shot.jpeg)):
                return
            if watcher:
                sightings, self._glance = watcher.feed(frame), None
                self._latest = b""
            else:
                self._latest = shot.jpeg
                self._show(frame)
        self.view = watcher.view if watcher else View.CLEAR
        if isinstance(task, Watch):
            self._recent.append((shot, tuple(watcher.outlines()) if watcher else ()))
        while self._recent and self._recent[0][0].at < shot.at - REMEMBERED_S:
            self._recent.popleft()
        key, places = task.key if isinstance(task, Watch) else 0, watcher.places if watcher else {}
        up_to, still_s = shot.at - READ_WITHIN_S, shot.at - self._moved_at
        self._report(Looked(key, up_to, tuple(sightings), places, still_s))

    def _show(self, frame: Frame) -> None:
        is_first, glance = self._glance is None, glance_at(frame, self._glance)
        self._glance = glance
        if is_first or np.mean(glance.moving) > MOVING:
            self._moved_at, self._is_examined = frame.at, False
        if isinstance(self._task, StandBy):
            return
        if frame.at >= self._judged_at + JUDGED_EVERY_S:
            self._judged_at, self._live_view = frame.at, quality.view_of(glance)
        if frame.at >= self._sent_at + LIVE_EVERY_S:
            self._sent_at = frame.at
            self._report(Snapshot(_reduced(frame.whole, LIVE_WIDTH), self._live_view))
        is_due = frame.at > self._moved_at + ROW_STILL_S and not self._is_examined
        if isinstance(self._task, ShowRow) and is_due:
            table = Frame.of_jpeg(frame.at, self._table)
            if table is None or table.whole.shape != frame.whole.shape:
                self._take_the_table()
                table = frame
            self._is_examined = True
            self._report(row_on(table.whole, frame.whole, self._task))

    def _take_the_table(self) -> None:
        self._table = self._latest
        self._report(BareTable(self._table))

    def _recall(self, at: float) -> None:
        nearest = min(self._recent, key=lambda one: abs(one[0].at - at), default=None)
        if (
            nearest
            and abs(nearest[0].at - at) < 0.25
            and (frame := Frame.of_jpeg(at, nearest[0].jpeg))
        ):
            self._report(
                Snapshot(_reduced(frame.whole, RECALLED_WIDTH), recalled=at, piles=nearest[1])
            )


def _reduced(picture: Picture, width: int) -> bytes:
    return as_jpeg(scaled(picture, min(1, width / max(picture.shape))))
