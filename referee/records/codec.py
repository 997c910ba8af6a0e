"""One line of a game record, to and from the rules' values."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from referee.errors import Refused, TooNew
from referee.records.game_format import Fields, Formats, GameFormat
from referee.records.tidying import card, each, near_misses, one_of, plain_keys, text, tidied
from referee.rules.animals import Animal
from referee.rules.events import Event, Redo, Undo, name_of
from referee.rules.players import Player, Setup
from referee.storage.conversion import convert
from referee.storage.files import Versioned
from referee.text import tidy

NEWEST_FORMAT = 4
MOST_NAMES = 100

_PLAYER = {
    "name": text(tidy),
    "animal": one_of(Animal, "animal"),
    "other_side": one_of(Animal, "animal"),
    "deck": each(card),
}


class Announced(Struct, frozen=True):
    """A `ruling` line: what the box said of the ruling with this number, or None if taken back."""

    number: int
    verdict: Struct | None


class LeftOut(Struct, frozen=True):
    """A `history` line: whether the family wants this game left out of its history."""

    left_out: bool


def setup_line(setup: Setup, date: str, game_id: str) -> bytes:
    """Defaults are spelt out, so that a record means the same if one is ever changed."""
    fields = {key: value for key, value in msgspec.to_builtins(setup).items() if value is not None}
    return _line({"format": 1, **fields, "date": date, "id": game_id})


def event_line(event: Event) -> bytes:
    return _line({"t": event.t, **msgspec.to_builtins(event)})


def ruling_line(t: float, number: int, verdict: Struct | None) -> bytes:
    fields = msgspec.to_builtins(verdict) if verdict else {"taken_back": True}
    return _line({"t": t, "event": "ruling", "number": number, **fields})


def history_line(t: float, left_out: bool) -> bytes:
    return _line({"t": t, "event": "history", "left_out": left_out})


def _line(fields: Fields) -> bytes:
    return msgspec.json.encode(fields) + b"\n"


def read_setup(fields: Fields, formats: Formats, path: Path = Path()) -> Setup:
    fields = {"format": 1, "game": None} | plain_keys(fields)
    if "event" in fields and "players" not in fields:
        raise Refused("the first line must be the set-up, not an event")
    version = convert(fields, Versioned).format
    if version > NEWEST_FORMAT:
        raise TooNew(path, version, NEWEST_FORMAT, line=1)
    if version < 1:
        raise Refused(f"there is no format {version}")
    fields = tidied(fields, {"game": one_of(formats, "game", "-"), "players": each(_player)})
    setup = formats[fields["game"]].read_setup(fields)
    if all(player.seat for player in setup.players):
        return setup
    players = (replace(player, seat=seat) for seat, player in enumerate(setup.players, 1))
    return replace(setup, players=tuple(players))


def misspelt_in_setup(fields: Fields, setup: Setup) -> Iterator[str]:
    fields = plain_keys(fields)
    yield from _misspelt(fields, ("format", "game", *setup.__struct_fields__))
    for typed in fields["players"]:
        yield from _misspelt(plain_keys(typed), Player.__struct_fields__)


def _misspelt(fields: Fields, known: tuple[str, ...]) -> Iterator[str]:
    for key, meant in near_misses(fields, known):
        yield f'"{key}" is not a key, and is left out; did you mean "{meant}"?'


class EventReader:
    def __init__(self, setup: Setup, game: GameFormat, so_far: Iterable[Event] = ()) -> None:
        kinds: list[type[Event]] = [*game.kinds(setup), Undo, Redo]
        self._kinds = {name_of(kind): kind for kind in kinds}
        self._name = one_of((*self._kinds, "ruling", "history"), "event", "_")
        self._setup, self._game, self._verdict = setup, game, game.verdict
        self._know(setup.names)
        for event in so_far:
            self._meet_any_newcomer(event)
        self.misspelt: list[str] = []  # a warning for each such key, for the caller to take

    def read(self, fields: Fields) -> Event | Announced | LeftOut | None:
        """None for a `ruling` line that the box did not write."""
        fields = plain_keys(fields)
        if "event" not in fields and "players" in fields:
            raise Refused("a record holds one game, but this is a second set-up")
        if (name := self._name(fields.get("event"))) == "ruling":
            return self._announced(fields)
        if name == "history":
            return convert(fields, LeftOut)
        kind = self._kinds[name]
        known = {key: fields[key] for key in kind.__struct_fields__ if key in fields}
        if len(fields) > len(known) + 1:
            self.misspelt += _misspelt(fields, kind.__struct_fields__)
        event = convert(tidied(known, self._tidiers), kind)
        self._meet_any_newcomer(event)
        return event

    def _meet_any_newcomer(self, event: Event) -> None:
        if (newcomer := self._game.newcomer(event)) and newcomer.name not in self._names:
            if len(self._names) == MOST_NAMES:
                raise Refused(f"over {MOST_NAMES} different players have been in this game")
            self._know((*self._names, newcomer.name))

    def _know(self, names: tuple[str, ...]) -> None:
        self._names = names
        self._tidiers = {"newcomer": _player, **self._game.tidiers(self._setup, names)}

    def _announced(self, fields: Fields) -> Announced | None:
        try:
            verdict = None if fields.get("taken_back") else msgspec.convert(fields, self._verdict)
            return Announced(msgspec.convert(fields.get("number"), int), verdict)
        except msgspec.ValidationError:
            return None


def _player(typed: Any) -> Any:
    return tidied(plain_keys(typed), _PLAYER) if isinstance(typed, dict) else typed
