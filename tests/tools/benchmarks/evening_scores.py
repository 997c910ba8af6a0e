"""Judging what was heard by the real rules, and marking the rulings against the duels."""

from collections import Counter

import numpy as np

from referee.games.registry import FORMATS
from referee.hearing.detector.sound import RATE
from referee.records.codec import EventReader, read_setup
from referee.rules.game import Game
from tests.tools.benchmarks.evening_games import DEAD_HEAT_S

FARM = FORMATS["crazy-farm"]
EARLIEST_S, LATEST_S = 2.0, 1.0  # a ruling opened this near a duel is taken for that duel's
SAME_SHOUT_S = 0.1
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

    def add(self, animals, roll_call, recording, events):
        sure = [event for event in events if not event.get("unsure")]
        hours = len(recording.samples) / RATE / 3600
        self.counts.update(hours=hours, sure=len(sure), unsure=len(events) - len(sure))
        left = rulings(animals, events)
        for first, *answer in recording.duels:
            near = [one for one in left if -EARLIEST_S < _late_s(one, first) < LATEST_S]
            ruling = min(near, key=lambda one: abs(_late_s(one, first)), default=None)
            left = [one for one in left if one is not ruling]
            if answer and answer[0].at - first.at <= DEAD_HEAT_S:
                self.counts.update(dead_heats=1, given_a_winner=bool(ruling and ruling.winner))
            elif first.animal == animals[first.player]:
                caught = ruling and (ruling.kind, ruling.loser) == ("wrong_sound", first.player)
                self.counts.update(slips=1, caught=bool(caught))
            else:
                self._mark(ruling, first, answer)
            self.counts.update(silent=not any(_is_near(event, first, LATEST_S) for event in events))
            is_clear = not answer or answer[0].at - first.at > SAME_SHOUT_S
            if is_clear and first.animal not in dict(roll_call[first.player]):
                credited = {one.get("player") for one in sure if _is_near(one, first, SAME_SHOUT_S)}
                self.counts.update(untaught=1, to_another=bool(credited - {None, first.player}))
        self.counts.update("doubts" if one.kind == "undecided" else "invented" for one in left)

    def _mark(self, ruling, first, answer):
        winner = ruling and ruling.winner
        right, lost = winner == first.player, ruling and ruling.loser == first.player
        wrong = not right and bool(winner or lost or (ruling and ruling.players))
        accused = bool(ruling and ruling.kind == "wrong_sound")
        self.counts.update(duels=1, right=right, wrong=wrong, accused=accused)
        if right:
            due = first.opponent
            self.counts.update(loser=ruling.loser == due, not_loser=ruling.loser not in (None, due))
        if answer and abs(lead := first.decibels - answer[0].decibels) > CLEARLY_DB:
            kind = "louder" if lead > 0 else "quieter"
            self.counts.update({kind: 1, f"{kind} won": right})

    def share(self, part, whole="duels"):
        return 100 * self.counts[part] / max(self.counts[whole], 1)

    def __str__(self):
        share, counts = self.share, self.counts
        if not counts["duels"]:
            sure, unsure = (counts[kind] / counts["hours"] for kind in ("sure", "unsure"))
            return f"false shouts an hour: {sure:.0f} sure, {unsure:.0f} unsure"
        parts = [
            f"{share('right'):.1f} / {share('wrong'):.1f} / {share('invented'):.1f}"
            f" right / wrong / invented of 100 ({counts['duels']} duels)",
            f"{counts['silent']} unheard, {counts['doubts']} needless doubts",
            f"{counts['accused']} accused",
            f"loser named {share('loser', 'right'):.0f}%",
            f"wrongly {share('not_loser', 'right'):.1f}%",
        ]
        if counts["slips"]:
            parts.append(f"wrong animals caught {counts['caught']} of {counts['slips']}")
        if counts["dead_heats"]:
            parts += [
                f"right {100 * counts['right'] / max(counts['right'] + counts['wrong'], 1):.1f}%"
                " of those ruled on",
                f"dead heats given a winner {share('given_a_winner', 'dead_heats'):.0f}%",
                f"won by a louder first {share('louder won', 'louder'):.0f}%, "
                f"a quieter {share('quieter won', 'quieter'):.0f}%",
            ]
        if counts["untaught"]:
            parts.append(f"untaught credited to another {share('to_another', 'untaught'):.1f}%")
        if self.delays:
            parts.append(f"p95 {1000 * np.percentile(self.delays, 95):.0f} ms")
        if counts["games"]:
            parts.append(f"seats doubted in {counts['moved']} of {counts['games']} games")
            parts.append(f"{counts['cpu'] / counts['hours'] / 36:.1f}% of a core")
        return "; ".join(parts)


def _late_s(ruling, shout):
    return ruling.duel.opened / 1000 - shout.at


def _is_near(event, shout, seconds):
    return abs(event["t"] / 1000 - shout.at) < seconds
