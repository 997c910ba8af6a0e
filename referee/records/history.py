"""The family's history: each player's totals over all the game records."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache

from referee.records.profiles import Profile, called
from referee.records.summaries import Part, Summary
from referee.text import folded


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
        ms, closest = part.duels.closest_ms, self.closest_finish_ms
        if ms is not None and (closest is None or ms < closest):
            self.closest_finish_ms = ms


def totals(games: Iterable[Summary], profiles: Mapping[str, Profile]) -> list[Totals]:
    """Those with the most games first. A profile is one player, whatever it was called."""
    players: dict[tuple[str | None, str], Totals] = {}
    profile_called = cache(lambda name: called(name, profiles.values()))
    key_of = cache(folded)
    for game in games:
        seated = set()
        for part in (part for part in game.parts if not part.computer):
            by_name = None if part.guest else profile_called(part.name)
            own = part.profile or (by_name.id if by_name else None)
            key = (own, "" if own else key_of(part.name))
            if key in seated:  # two at one table are two people, however alike their names
                own, key = None, (None, f"{part.name} ")
            seated.add(key)
            player = players.get(key) or players.setdefault(key, Totals(part.name, own))
            if own:
                player.name = profiles[own].label if own in profiles else part.name
            player.add(part, game.finished)
    _number_namesakes(sorted(players.values(), key=lambda player: player.profile not in profiles))
    return sorted(players.values(), key=lambda player: (-player.games, -player.wins, player.name))


def _number_namesakes(players: Iterable[Totals]) -> None:
    """Games copied in from another box may have a Lily of their own."""
    seen: Counter[str] = Counter()
    for player in players:
        seen[name := folded(player.name)] += 1
        if seen[name] > 1:
            player.name += f" ({seen[name]})"
