"""What the listener finds at each onset of a recording, kept so that a decision can be replayed."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from models.hearing.games import Game, Shout
from referee.hearing.decision import Costs, Detection, Model
from referee.hearing.echo import EchoCanceller
from referee.hearing.features import Described, History
from referee.hearing.judge import Judge
from referee.hearing.matching import Matcher, Matches
from referee.hearing.onsets import Onset, OnsetFinder
from referee.hearing.sound import Samples
from referee.hearing.voices import learn


@dataclass(frozen=True)
class Zone:
    end: float
    decibels: float
    onsets: list[tuple[Onset, Matches]]


@dataclass(frozen=True)
class Evidence:
    zones: list[Zone]
    duels: list[list[Shout]]


def of_game(game: Game) -> list[Evidence]:
    players = frozenset(game.players)
    matcher = Matcher(learn(game.takes).at_table(game.animals, players), players)
    return [Evidence(zones(matcher, r.samples, r.played), r.duels) for r in game.recordings()]


def zones(
    matcher: Matcher, samples: Samples, played: Iterable[tuple[Samples, float]]
) -> list[Zone]:
    echo, waiting = EchoCanceller(), list(played)
    finder, found = OnsetFinder(echo), []
    for windows in (finder.feed(samples, 0), finder.finish()):
        for window in windows:
            while waiting and waiting[0][1] < window.zone_end + 1:
                echo.add(*waiting.pop(0))
            onsets = [(one, matcher.match(*at)) for one, *at in window.onsets]
            found.append(Zone(window.zone_end, window.decibels, onsets))
    return found


def described(found: list[Zone], taught: bool = True) -> list[tuple[float, list[Described]]]:
    """The end of each zone, and the features of its onsets."""
    history, features = History(), []
    for zone in found:
        onsets = [history.describe(one, its if taught else None) for one, its in zone.onsets]
        features.append((zone.end, onsets))
        history.follow(zone.decibels)
    return features


def replay(
    features: list[tuple[float, list[Described]]], models: Mapping[str, Model], costs: Costs
) -> list[Detection]:
    judge, calls = Judge(models, costs), []
    for end, onsets in features:
        calls += [call for onset in onsets for call in judge.on(onset)]
        calls += judge.arbiter.advance(end)
    return calls + judge.arbiter.settle()
