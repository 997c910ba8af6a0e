"""Simulated evenings of duels, with the box's head starts followed from game to game."""

from referee.rules.crazy_farm import head_starts
from referee.rules.crazy_farm.events import Buzz
from tests.rules.table import Table

ADULT, CHILD = (450, 100), (900, 200)
DUELS = 30


def game(speeds, given, rng, gives_up=0.0, duels=DUELS):
    """`gives_up` is the chance that a beaten player does not press at all."""
    table = Table(*speeds, head_starts=given).game.state
    for duel in range(duels):
        at = {name: duel * 10_000 + rng.gauss(*speeds[name]) for name in rng.sample([*speeds], 2)}
        faster, slower = sorted(at, key=lambda name: at[name] - given.get(name, 0))
        behind = (at[slower] - given.get(slower, 0)) - (at[faster] - given.get(faster, 0))
        if behind > table.tie_ms and rng.random() < gives_up:
            del at[slower]
        for name in sorted(at, key=at.get):
            table = table.after(Buzz(at[name], name))
    return table


def head_starts_after(games, speeds, rng, gives_up=0.0):
    given, played = {}, []
    for _ in range(games):
        played.append(game(speeds, given, rng, gives_up))
        if suggestion := head_starts.suggest(played):
            given = {**given, suggestion.player: suggestion.head_start_ms}
    return given


def share(table, name):
    winners = [ruling.winner for ruling in table.position.rulings if ruling.winner]
    return winners.count(name) / len(winners)
