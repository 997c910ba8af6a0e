"""The evening so far: its games, who won them, and its best moments."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from referee.language.units import in_seconds
from referee.messages import Message, Text, _, counted
from referee.records import evening, summaries
from referee.records.summaries import Part, Summary
from referee.rules.players import Player
from referee.rules.seats import SEATS
from referee.text import folded
from referee.ui import lines
from referee.ui.announcer import Speech
from referee.ui.scene import Context
from referee.ui.views import Tile, Tonight

GAMES_SHOWN = 6


@dataclass
class _Person:
    parts: list[Part] = field(default_factory=list)

    @property
    def player(self) -> Player:
        return self.parts[-1].player

    @property
    def wins(self) -> int:
        return sum(part.won for part in self.parts)

    @property
    def duels(self) -> int:
        return sum(part.duels.won for part in self.parts)

    @property
    def in_a_row(self) -> int:
        return max(part.duels.most_in_a_row for part in self.parts)

    @property
    def closest_ms(self) -> float | None:
        margins = (part.duels.closest_win_ms for part in self.parts)
        return min((ms for ms in margins if ms is not None), default=None)


class Evening:
    def __init__(self, context: Context) -> None:
        self._context = context
        self.games: list[Summary] = []

    @property
    def is_worth_telling(self) -> bool:
        return len(self.games) > 1

    def look_up(self) -> None:
        context, self.games = self._context, []
        latest = context.in_play.path.name if context.in_play else ""

        def read() -> None:
            played = summaries.keep_up(context.archive).played
            own = frozenset(context.archive.own_names())
            self.games = evening.tonight(played, latest, context.archive.start_times, own)

        context.in_background(read)

    def told(self) -> tuple[Tonight, list[Speech]]:
        profiles, people = self._context.profiles, _people(self.games)
        by_wins = sorted(people, key=lambda person: -person.wins)[: len(SEATS)]
        wins = counted("{n} win", "{n} wins")
        faces = tuple(
            profiles.face(each.player, note=wins(n=each.wins) if each.wins else "")
            for each in by_wins
        )
        leaders = (each for each in by_wins if each.wins == by_wins[0].wins)
        words = [lines.MOST_WINS, *(profiles.call_out(each.player) for each in leaders)]
        moments = []
        for line, person, figure in _moments([each for each in people if not each.player.computer]):
            moments.append(Tile("", line, value=figure, face=profiles.face(person.player)))
        games = [self._tile(number, game) for number, game in enumerate(self.games, 1)]
        title = counted("Tonight: {n} game", "Tonight: {n} games")(n=len(games))
        return Tonight(title, tuple(games[-GAMES_SHOWN:]), faces, tuple(moments)), words

    def _tile(self, number: int, game: Summary) -> Tile:
        tile = Tile("trophy", _("Game {number}")(number=number))
        winners = [part.player for part in game.parts if part.won]
        if len(winners) > 1:
            return replace(tile, picture="tie")
        return replace(tile, face=self._context.profiles.face(winners[0]))


def _people(games: list[Summary]) -> list[_Person]:
    people: dict[object, _Person] = {}
    for game in games:
        for part in game.parts:
            people.setdefault(part.profile or folded(part.name), _Person()).parts.append(part)
    return list(people.values())


def _moments(people: list[_Person]) -> Iterator[tuple[Message, _Person, Text]]:
    """Of equals, one who has had no moment yet is named."""
    named: list[_Person] = []

    def best(scores: list[tuple[float, _Person]]) -> _Person | None:
        ranked = sorted(scores, key=lambda each: (-each[0], each[1] in named))
        named.extend(person for _score, person in ranked[:1])
        return ranked[0][1] if ranked else None

    if person := best([(each.duels, each) for each in people if each.duels]):
        yield lines.MOST_DUELS, person, str(person.duels)
    if person := best([(each.in_a_row, each) for each in people if each.in_a_row > 1]):
        yield lines.LONGEST_STREAK, person, str(person.in_a_row)
    if person := best([(-each.closest_ms, each) for each in people if each.closest_ms is not None]):
        yield lines.CLOSEST_WIN, person, in_seconds(person.closest_ms or 0)
