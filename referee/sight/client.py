"""Sight as the game's thread sees it: tasks go out, and reports come back later."""

import math
from collections import deque
from collections.abc import Mapping
from typing import Protocol

from referee.devices.status import DeviceStatus
from referee.sight.messages import (
    DeckLoaded,
    Film,
    LearntDeck,
    Looked,
    Order,
    Place,
    Recall,
    Report,
    Row,
    Sighting,
    Snapshot,
    StandBy,
    Task,
    Watch,
)

_MOST_WAITING = 5000  # sightings, while a menu is in front
_MOST_RECALLED = 12


class Eyes(Protocol):
    def use(self, camera: str) -> None: ...

    def load(self) -> None: ...

    def obey(self, order: Order) -> None: ...

    def keep(self, deck: LearntDeck) -> None: ...


class Sight:
    def __init__(self, service: Eyes) -> None:
        self.is_chosen = self.has_loaded = False
        self.deck: LearntDeck | None = None
        self.task: Task = None
        self.status: DeviceStatus | None = None  # since the camera was last switched on
        self.seen_up_to, self.still_s = -math.inf, 0.0
        self.sightings: deque[Sighting] = deque(maxlen=_MOST_WAITING)  # for the game to take
        self.places: Mapping[str, Place] = {}
        self.live: Snapshot | None = None
        self.row: Row | None = None
        self.recalled: dict[float, Snapshot] = {}  # these are only ever in memory
        self._service = service

    def use(self, camera: str) -> None:
        self.is_chosen, self.status = bool(camera), None
        self.rest()
        self._service.use(camera)
        if camera and not self.has_loaded:
            self._service.load()

    def send(self, task: Task) -> None:
        if _key_of(task) != _key_of(self.task):
            self.sightings.clear()
            self.places, self.seen_up_to = {}, -math.inf
        if task is None:
            self.status = self.live = None
        if isinstance(task, StandBy):
            self.recalled.clear()
        self.task, self.row, self.still_s = task, None, 0
        self._service.obey(task)

    def rest(self) -> None:
        if self.task:
            self.send(None)

    def stop_showing(self) -> None:
        """A game that is waiting beneath the menus keeps its camera."""
        if not isinstance(self.task, Watch):
            self.rest()

    def note(self, status: DeviceStatus) -> None:
        if self.task and self.is_chosen:
            self.status = status

    def recall(self, at: float) -> None:
        self._service.obey(Recall(at))

    def film(self, film: Film) -> None:
        self._service.obey(film)

    def keep(self, deck: LearntDeck) -> None:
        self.deck = deck
        self._service.keep(deck)

    def receive(self, report: Report) -> None:
        match report:
            case Looked() if report.key == _key_of(self.task):
                self.seen_up_to, self.places = report.up_to, report.places
                self.still_s = report.still_s
                self.sightings += report.sightings
            case Snapshot(recalled=float() as at):
                self.recalled = dict([*self.recalled.items(), (at, report)][-_MOST_RECALLED:])
            case Snapshot() if self.task:
                self.live = report
            case Row():
                self.row = report
            case DeckLoaded():
                self.deck, self.has_loaded = self.deck or report.deck, True


def _key_of(task: Task) -> int:
    return task.key if isinstance(task, Watch) else 0
