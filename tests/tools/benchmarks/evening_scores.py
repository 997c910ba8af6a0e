"""Judging what was heard by the real rules, and marking the rulings against the duels."""

from collections import Counter

import numpy as np

from referee.games.registry import FORMATS
from referee.records.codec import EventReader, read_setup
from referee.rules.game import Game
from tests.tools.benchmarks.evening_games import DEAD_HEAT_S

FARM = FORMATS["crazy-farm"]
EARLIEST_S, LATEST_S = 2.0, 1.0  # a ruling opened this near a duel is taken for that duel's
CLEARLY_DB = 2  # shouters closer than this are neither quieter nor louder


def rulings(animals, events):
    players = [{"name": name, "animal": animal} for name, animal in animals.items()]
    setup = {"format": 3, "game": "crazy-farm", "timing": "shouts", "players": players}
    setup = read_setup(setup, FORMATS)
    game = Game(FARM.start(setup), map(EventReader(setup, FARM).read, events))
    return list(game.state.position.rulings)


class Marks:
    def __init__(self):
        self.counts = Counter()
        self.delays = []

    def add(self, animals, duels, events):
        left = rulings(animals, events)
        for first, *answer in duels:
            near = [
                one for one in left if -EARLIEST_S < one.duel.opened / 1000 - first.at < LATEST_S
            ]
            ruling = min(near, key=lambda one: abs(one.duel.opened / 1000 - first.at), default=None)
            left = [one for one in left if one is not ruling]
            winner = ruling and ruling.winner
            if answer and answer[0].at - first.at <= DEAD_HEAT_S:
                self.counts.update({"dead heats": 1, "given a winner": bool(winner)})
                continue
            right = winner == first.player
            lost = ruling and ruling.loser == first.player
            wrong = not right and bool(winner or lost or (ruling and ruling.players))
            self.counts.update(duels=1, right=right, wrong=wrong)
            if right:
                due = {name for name in animals if animals[name] == first.animal}
                self.counts.update(
                    loser=ruling.loser in due, not_loser=ruling.loser not in {None, *due}
                )
            if answer and abs(lead := first.decibels - answer[0].decibels) > CLEARLY_DB:
                kind = "louder" if lead > 0 else "quieter"
                self.counts.update({kind: 1, f"{kind} won": right})
        self.counts.update("doubts" if one.kind == "undecided" else "invented" for one in left)

    def share(self, part, whole="duels"):
        return 100 * self.counts[part] / max(self.counts[whole], 1)

    def __str__(self):
        share, counts = self.share, self.counts
        if counts["dead heats"]:
            ruled = counts["right"] + counts["wrong"]
            line = (
                f"ruled on {100 * ruled / counts['duels']:.1f}%, "
                f"right {100 * counts['right'] / max(ruled, 1):.1f}% of those; "
                f"dead heats given a winner {share('given a winner', 'dead heats'):.0f}%; "
                f"won by a louder first {share('louder won', 'louder'):.0f}%, "
                f"a quieter {share('quieter won', 'quieter'):.0f}%"
            )
        else:
            line = (
                f"right {share('right'):.1f}, wrong {share('wrong'):.1f}, "
                f"invented {share('invented'):.1f}, needless doubts {share('doubts'):.1f}"
            )
        line += f"; loser named {share('loser', 'right'):.0f}%"
        line += f", wrongly {share('not_loser', 'right'):.1f}%"
        if self.delays:
            line += f"; p95 {1000 * np.percentile(self.delays, 95):.0f} ms"
        return f"{line} ({counts['duels']} duels)"
