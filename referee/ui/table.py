"""What the box remembers of the table: who sits where, and what they no longer need to be told."""

from collections.abc import Callable, Iterable

from msgspec.structs import replace

from referee.records.table import FORMAT, StoredTable
from referee.rules.players import Player, Setup

TIMES_EXPLAINED = 2
_MOST_REMEMBERED = 50  # people; the one who was told anything longest ago is forgotten first


class Table:
    def __init__(self, stored: StoredTable | None, save: Callable[[StoredTable], None]) -> None:
        self.players = stored.players if stored else ()
        self._explained = stored.explained if stored else {}
        self._save = save

    def sit_down(self, setup: Setup) -> None:
        """A lesson, or a game with too few places for everyone, sends nobody away."""
        if setup.is_practice and self.players:
            return
        seated = {p.seat: replace(p, deck=None) for p in setup.players if not p.computer}
        if len(self.players) > setup.most_players:
            playing = {player.voice for player in seated.values()}
            for earlier in self.players:
                now = seated.get(earlier.seat)
                if now.voice == earlier.voice if now else earlier.voice not in playing:
                    seated[earlier.seat] = earlier
        if (players := tuple(seated[seat] for seat in sorted(seated))) != self.players:
            self.players = players
            self._keep()

    def explains(self, topic: str, players: Iterable[Player], times: int = TIMES_EXPLAINED) -> bool:
        """Whether any of them is new to this. If so, they are all taken to be told now."""
        told = {p.voice: self._explained.get(p.voice, {}) for p in players if not p.computer}
        if all(topics.get(topic, 0) >= times for topics in told.values()):
            return False
        others = {voice: each for voice, each in self._explained.items() if voice not in told}
        told = {voice: {**each, topic: each.get(topic, 0) + 1} for voice, each in told.items()}
        self._explained = dict([*others.items(), *told.items()][-_MOST_REMEMBERED:])
        self._keep()
        return True

    def forget(self, voice: str) -> None:
        """Whoever next goes by this is a new player."""
        if voice in self._explained:
            self._explained = {key: each for key, each in self._explained.items() if key != voice}
            self._keep()

    def _keep(self) -> None:
        self._save(StoredTable(FORMAT, self.players, self._explained))
