"""One line of a game record, to and from the rules' values."""

import re
from collections.abc import Callable, Iterable
from pathlib import PurePath
from typing import Any, TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from referee.conversion import convert
from referee.errors import Refused, TooNew
from referee.rules import events as ev
from referee.rules.animals import Animal
from referee.rules.chickens.setup import ChickensSetup
from referee.rules.crazy_farm.ruling import Verdict
from referee.rules.crazy_farm.setup import FarmSetup
from referee.rules.players import Setup
from referee.storage import Versioned
from referee.text import tidy, word

FORMAT = 1
GAMES: dict[str, type[Setup]] = {"crazy-farm": FarmSetup, "feed-the-chickens": ChickensSetup}
_ANIMALS = tuple(Animal)
_CLAIM_KEYS = {"t", "event", "player", "animal", "unsure"}
_EVENT_NAMES = (*ev.EVENTS, "ruling")

Fields = dict[str, Any]
T = TypeVar("T")


class Announced(Struct, frozen=True):
    """A `ruling` line: what the box said of the ruling with this number, or None if taken back."""

    number: int
    verdict: Verdict | None


def setup_line(setup: Setup, date: str) -> bytes:
    """Defaults are spelt out, so that a record means the same if one is ever changed."""
    fields = {key: value for key, value in msgspec.to_builtins(setup).items() if value is not None}
    return _line({"format": FORMAT, **fields, "date": date})


def event_line(event: ev.Event) -> bytes:
    return _line({"t": event.t, **msgspec.to_builtins(event)})


def ruling_line(t: float, announced: Announced) -> bytes:
    verdict = announced.verdict
    fields = msgspec.to_builtins(verdict) if verdict else {"taken_back": True}
    return _line({"t": t, "event": "ruling", "number": announced.number, **fields})


def _line(fields: Fields) -> bytes:
    return msgspec.json.encode(fields) + b"\n"


def read_setup(fields: Fields, path: PurePath | None = None) -> Setup:
    fields = _tidy_keys(fields)
    if "event" in fields and "players" not in fields:
        raise Refused("the first line must be the set-up, not an event")
    version = convert({"format": FORMAT} | fields, Versioned).format
    if version > FORMAT:
        raise TooNew(path or PurePath(), version, FORMAT, line=1)
    if version < 1:
        raise Refused(f"there is no format {version}")
    fields["game"] = _one_of(GAMES, "game", fields.get("game"), joiner="-")
    if "timing" in fields:
        fields["timing"] = _one_of(ev.Timing, "timing", fields["timing"])
    _tidy_each(fields, "foods", _text(tidy))
    _tidy_each(fields, "players", _tidy_player)
    first = fields.pop("first", None)
    setup = seated(convert(fields, GAMES[fields["game"]]))
    if first is not None and isinstance(setup, FarmSetup):
        return replace(setup, first=_Spelling(setup.names).player(first))
    return setup


def seated(setup: Setup) -> Setup:
    if all(player.seat for player in setup.players):
        return setup
    players = (replace(player, seat=seat) for seat, player in enumerate(setup.players, 1))
    return replace(setup, players=tuple(players))


class EventReader:
    """Reads events, spelling names and foods as the set-up does."""

    def __init__(self, setup: Setup) -> None:
        self._names = setup.names
        self._players = _Spelling(setup.names)
        self._foods = _Spelling(getattr(setup, "foods", ()))

    def read(self, fields: Fields) -> ev.Event | Announced | None:
        """None for a `ruling` line that the box did not write."""
        if self._is_a_tidy_claim(fields):  # most lines are, and history may read thousands
            return convert(fields, ev.EVENTS[fields["event"]])
        if fields.get("event") != "ruling":
            fields = _tidy_keys(fields)
            if "event" not in fields and "players" in fields:
                raise Refused("a record holds one game, but this is a second set-up")
            fields["event"] = _one_of(_EVENT_NAMES, "event", fields.get("event"), joiner="_")
        if fields["event"] == "ruling":
            return _announced(fields)
        kind = ev.EVENTS[fields["event"]]
        known = {
            key: self._tidy(key, fields[key]) for key in kind.__struct_fields__ if key in fields
        }
        return convert(known, kind)

    def _is_a_tidy_claim(self, fields: Fields) -> bool:
        return (
            fields.get("event") in ("buzz", "shout")
            and fields.keys() <= _CLAIM_KEYS
            and None not in fields.values()
            and fields.get("player", self._names[0]) in self._names
            and fields.get("animal", Animal.COW) in _ANIMALS
        )

    def _tidy(self, key: str, value: Any) -> Any:
        match key, value:
            case "player" | "winner" | "loser" | "last_fed", _:
                return self._players.player(value)
            case "players", list():
                return [self._players.player(name) for name in value]
            case "decks" | "discards", dict():
                return {self._players.player(name): count for name, count in value.items()}
            case "piles", dict():
                return {self._players.player(name): self._tops(own) for name, own in value.items()}
            case "animal", _:
                return _one_of(Animal, "animal", value)
            case "timing", _:
                return _one_of(ev.Timing, "timing", value)
            case "reason", _:
                return _one_of(ev.Reason, "reason", value, joiner="_")
            case "card", _:
                return self._card(value)
            case "cards", list():
                return [self._card(card) for card in value]
            case "pile", str():
                return self._foods.of(value)
        return value

    def _tops(self, tops: Any) -> Any:
        if not isinstance(tops, dict):
            return tops
        return {self._foods.of(food): value for food, value in tops.items()}

    def _card(self, card: Any) -> Any:
        if not isinstance(card, str):
            return card
        card = word(card)
        if card[-1:].isdigit():
            return f"{self._foods.of(card[:-1])} {card[-1]}"
        return card.removeprefix("old ")


class _Spelling:
    def __init__(self, names: Iterable[str]) -> None:
        self._names = list(names)

    def of(self, typed: str) -> str:
        typed = tidy(typed)
        alike = [name for name in self._names if name.casefold() == typed.casefold()]
        return alike[0] if len(alike) == 1 else typed

    def player(self, typed: Any) -> str:
        name = self.of(typed) if isinstance(typed, str) else typed
        if name not in self._names:
            raise Refused(f"{_quoted(typed)} is not one of the players: {', '.join(self._names)}")
        return str(name)


def _announced(fields: Fields) -> Announced | None:
    try:
        verdict = None if fields.get("taken_back") else msgspec.convert(fields, Verdict)
        return Announced(msgspec.convert(fields.get("number"), int), verdict)
    except msgspec.ValidationError:
        return None


def _tidy_keys(fields: Fields) -> Fields:
    """A null is as good as leaving the key out."""
    return {key.strip().lower(): value for key, value in fields.items() if value is not None}


def _tidy_player(player: Any) -> Any:
    if not isinstance(player, dict):
        return player
    player = _tidy_keys(player)
    if "name" in player:
        player["name"] = _text(tidy)(player["name"])
    for side in player.keys() & {"animal", "other_side"}:
        player[side] = _one_of(Animal, "animal", player[side])
    _tidy_each(player, "deck", _text(lambda card: word(card).replace(" ", "")))
    return player


def _tidy_each(fields: Fields, key: str, tidier: Callable[[Any], Any]) -> None:
    if isinstance(fields.get(key), list):
        fields[key] = [tidier(each) for each in fields[key]]


def _text(tidier: Callable[[str], str]) -> Callable[[Any], Any]:
    """Anything but text is left for the conversion to refuse."""
    return lambda value: tidier(value) if isinstance(value, str) else value


def _one_of(allowed: Iterable[str], what: str, typed: Any, joiner: str = " ") -> str:
    if typed is None:
        raise Refused(f'"{what}" is missing')
    choices = list(allowed)
    if typed in choices:
        return str(typed)
    name = re.sub("[ _-]+", joiner, word(typed)) if isinstance(typed, str) else ""
    if name not in choices:
        raise Refused(f"unknown {what} {_quoted(typed)}: use one of {', '.join(choices)}")
    return name


def _quoted(value: Any) -> str:
    text = msgspec.json.encode(value).decode()
    return text if len(text) <= 60 else text[:60] + "…"
