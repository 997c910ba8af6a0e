"""The family's history: each player's totals over all the game records."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from referee.records.profiles import Profile
from referee.records.summaries import Part, Summary


@dataclass
class Totals:
    name: str
    profile: str | None = None
    games: int = 0  # finished ones
    wins: int = 0
    duels_won: int = 0
    duels_lost: int = 0
    ties: int = 0
    disputes: int = 0
    closest_finish_ms: float | None = None  # their narrowest duel, won or lost

    def add(self, part: Part, finished: bool) -> None:
        self.games += finished
        self.wins += part.won
        self.duels_won += part.duels.won
        self.duels_lost += part.duels.lost
        self.ties += part.duels.ties
        self.disputes += part.duels.disputes
        known = [ms for ms in (self.closest_finish_ms, part.duels.closest_ms) if ms is not None]
        self.closest_finish_ms = min(known, default=None)


def totals(games: Iterable[Summary], profiles: Mapping[str, Profile]) -> list[Totals]:
    """Those with the most games first. A profile is one player, whatever it was called."""
    players: dict[tuple[str | None, str], Totals] = {}
    for game in games:
        for part in game.parts:
            if part.computer:
                continue
            key = (part.profile, "" if part.profile else part.name)
            player = players.setdefault(key, Totals(part.name, part.profile))
            profile = profiles.get(part.profile or "")
            player.name = profile.label if profile else part.name
            player.add(part, game.finished)
    return sorted(players.values(), key=lambda player: (-player.games, -player.wins, player.name))
