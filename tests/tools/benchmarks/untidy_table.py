"""Invented and lost duels at a simulated table with real cards, in format 1 and format 2.

The cards of a dealt game supply the truth, and the box is told only of presses and tokens. Both
formats get the same deals and players. The habits below are guesses, not measurements of children.
"""

import argparse
import heapq
import math
from collections import Counter
from dataclasses import dataclass, replace
from functools import partial
from itertools import count
from random import Random

from referee.rules.crazy_farm.cards import CRAZY, Cards, deal
from referee.rules.crazy_farm.events import Buzz, CrazyFarm
from referee.rules.crazy_farm.setup import TOKENS, rest_ms_for
from tests.rules.table import ANIMALS, Table

GAMES = 150  # for each number of players
TOO_LATE_TO_STOP_MS = 300


@dataclass(frozen=True)
class Habits:
    """Times are the medians of log-normal spreads."""

    reaction_ms: tuple[float, float] = (700, 1500)  # each player's lies between these
    flip_ms: float = 1800
    pile_ms: float = 3500  # from a win until the pile has moved and the next card is turned
    distracted_ms: float = 1200  # how long a duel keeps everyone from their own cards
    overlooks: float = 0.15  # until the cards next change
    presses_when_beaten: float = 0.3  # although the box has named the winner
    presses_late: float = 0.3  # a loser who had not seen the match
    late_ms: float = 1500
    sulks: float = 0.15  # two to eight more presses, 250 to 900 ms apart
    celebrates: float = 0.15
    slap_ms: float = 1500
    looks_on: float = 0  # somebody else presses too
    again_ms: float = 1500  # a winner whom the box does not answer presses once more


class Evening:
    def __init__(self, players, setup, habits, seed):
        self.habits, self.rng = habits, Random(seed)
        names = list(ANIMALS)[:players]
        decks = dict(zip(names, deal(players, self.rng), strict=True))
        self.cards = Cards(decks, dict.fromkeys(names, ()), names[0])
        self.speeds = {name: self.rng.uniform(*habits.reaction_ms) for name in names}
        self.box = Table(*names, **setup).game.state
        self.plans, self.flip_at, self.tokens = {}, 0.0, 0
        self.later, self._order = [], count()
        self.winners = []  # of each true duel
        self.meant = {}  # the true duel that each press was a claim in, if any

    def play(self):
        while self.tokens < TOKENS and not self.cards.out and self.cards.turn:
            claimant = min(self.plans, key=self.plans.get, default=None)
            t = min(self.flip_at, self.plans.get(claimant, math.inf))
            self._catch_up(t)
            self._flip(t) if t == self.flip_at else self._duel(claimant, t)
        self._catch_up(math.inf)
        return self

    def score(self):
        score, ruled = Counter(duels=len(self.winners)), set()
        for ruling in self.box.position.rulings:
            first = ruling.duel.claims[0]
            duel = self.meant[first.player, first.t]
            if duel is None or duel in ruled:
                score["invented"] += 1
            else:
                ruled.add(duel)
                score["wrong"] += self.winners[duel] not in (ruling.winner, *ruling.players)
        score["lost"] = len(self.winners) - len(ruled)
        return score

    def _about(self, median_ms):
        return self.rng.lognormvariate(math.log(median_ms), 0.3)

    def _happens(self, chance):
        return self.rng.random() < chance

    def _flip(self, t):
        flipper, before = self.cards.turn, self.cards
        self.cards = self.cards.flipped_by(flipper)
        self.flip_at = t + self._about(self.habits.flip_ms)
        if self.cards.top(flipper) == CRAZY:
            self.tokens += 1
            self.box = self.box.after(CrazyFarm(t))
            self.cards, self.flip_at = self.cards.redealt_by(flipper), t + 15_000
        still_right = [
            name for name in self.plans if set(before.matches(name)) & set(self.cards.matches(name))
        ]
        self._look(t, {name: self.plans[name] for name in still_right})

    def _look(self, t, plans):
        self.plans = plans
        for name, speed in self.speeds.items():
            sees = self.cards.matches(name) and not self._happens(self.habits.overlooks)
            if sees and name not in plans:
                plans[name] = t + self._about(speed)

    def _duel(self, winner, t):
        habits, duel = self.habits, len(self.winners)
        loser = self.rng.choice(self.cards.matches(winner))
        self.winners.append(winner)
        self._press(t, winner, duel)
        self._press(t + self._about(habits.again_ms), winner, duel, unless_answered=True)
        beaten_at = self.plans.get(loser, t + self._about(habits.late_ms))
        if loser in self.plans:
            cannot_stop = beaten_at - t < TOO_LATE_TO_STOP_MS
            anyway = cannot_stop or self._happens(habits.presses_when_beaten)
            self._press(beaten_at, loser, duel, unless_answered=not anyway)
        elif self._happens(habits.presses_late):
            self._press(beaten_at, loser, duel)
        for _ in range(self.rng.randint(2, 8) if self._happens(habits.sulks) else 0):
            beaten_at += self.rng.uniform(250, 900)
            self._press(beaten_at, loser)
        if self._happens(habits.celebrates):
            self._press(t + self._about(habits.slap_ms), winner)
        others = [name for name in self.speeds if name not in (winner, loser)]
        if others and self._happens(habits.looks_on):
            self._press(t + self._about(habits.late_ms), self.rng.choice(others))

        self.cards = self.cards.pile_given(winner, loser)
        committed = [
            name for name in others if self.plans.get(name, math.inf) - t < TOO_LATE_TO_STOP_MS
        ]
        for name in committed:
            self._press(self.plans[name], name, duel)
        self._look(t + self._about(habits.distracted_ms), {})
        self.flip_at = t + self._about(habits.pile_ms)

    def _press(self, t, player, duel=None, unless_answered=False):
        heapq.heappush(self.later, (t, next(self._order), player, duel, unless_answered))

    def _catch_up(self, until):
        while self.later and self.later[0][0] <= until:
            t, _, player, duel, unless_answered = heapq.heappop(self.later)
            if not (unless_answered and self._is_answered(duel)):
                self.meant[player, t] = duel
                self.box = self.box.after(Buzz(t, player))

    def _is_answered(self, duel):
        firsts = (each.duel.claims[0] for each in reversed(self.box.position.rulings))
        return any(self.meant[first.player, first.t] == duel for first in firsts)


def measured(count, tables, habits, **setup):
    games = ((players, seed) for players in tables for seed in range(count))
    evenings = (Evening(players, setup, habits, seed).play() for players, seed in games)
    return sum((evening.score() for evening in evenings), Counter())


def print_row(count, label, tables, habits, **setup):
    cells = []
    for record_format in (1, 3):
        score = measured(count, tables, habits, format=record_format, **setup)
        cells += [f"{score[kind] / score['duels']:6.2%}" for kind in ("invented", "lost", "wrong")]
    print(f"{label:32} {score['duels']:6}  ", "  ".join(cells), flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=GAMES, help="for each number of players")
    row = partial(print_row, parser.parse_args().games)
    usual, everyone = Habits(), (2, 3, 4, 5)
    print(f"{'':32} {'duels':>6}   format 1, then format 3: invented, lost, wrong winner")
    for players in everyone:
        row(f"{players} players", [players], usual)
    row("2 to 5 players", everyone, usual)
    row("onlookers press in 1 duel of 20", everyone, replace(usual, looks_on=0.05))
    quick = replace(usual, reaction_ms=(500, 800), flip_ms=1100, pile_ms=2200)
    row("quick players", everyone, quick)
    for rest_ms in (750, 2250):
        row(f"rest_ms {rest_ms}", everyone, usual, rest_ms=rest_ms)
    for duel_ms in (1500, 2500):
        row(f"duel_ms {duel_ms}", everyone, usual, duel_ms=duel_ms, rest_ms=rest_ms_for(duel_ms))


if __name__ == "__main__":
    main()
