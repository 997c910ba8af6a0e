"""Marking placed shouts against what was shouted, as the rules would judge them."""

from collections import defaultdict

import numpy as np

from referee.hearing.sound import RATE
from tests.benchmarks.arrays_games import ALONE, DEAD_HEAT

TIE_S = 0.08
# What is heard this near a duel's first onset is part of it. A false shout before it spoils it.
EARLIEST_S, LATEST_S = 1.1, 2.0
CLEARLY_DB = 2  # shouters closer than this are neither quieter nor louder


def within(duel, placed):
    return -EARLIEST_S <= placed.at - duel.shouts[0].at <= LATEST_S


class Marks:
    def __init__(self):
        self.shares = defaultdict(list)
        self.by_sound = defaultdict(list)
        self.delays, self.onset_errors = [], []
        self.false = np.zeros(3)  # sure, unsure, hours

    def add(self, recording, reports):
        """`reports` holds each Placed, with the time at which it could be announced."""
        duels = recording.duels
        for duel in duels:
            self._duel(duel, [report for report in reports if within(duel, report[0])])
        outside = [one for one, _ in reports if not any(within(duel, one) for duel in duels)]
        false = [one.unsure for one in outside if not one.amends]
        seconds = len(recording.samples) / RATE - len(duels) * (EARLIEST_S + LATEST_S)
        self.false += false.count(False), false.count(True), max(seconds, 0) / 3600

    def _duel(self, duel, reports):
        shares, (shout, *answers) = self.shares, duel.shouts
        heard = sorted((one for one, _ in reports if not one.amends), key=lambda one: one.at)
        level = [one for one in heard if one.at - heard[0].at <= TIE_S]
        ruled = bool(level) and not any(one.unsure for one in level)
        tie = len({one.player for one in level}) > 1
        if duel.gap == DEAD_HEAT:
            shares["dead heats given a winner"].append(ruled and not tie)
            shares["dead heats tied"].append(ruled and tie)
            return
        right = ruled and not tie and heard[0].player == shout.player
        shares["lone shouts ruled on" if duel.gap == ALONE else "ruled on"].append(ruled)
        if ruled:
            shares["lone shouts right" if duel.gap == ALONE else "right"].append(right)
        self.by_sound[shout.animal].append(right)
        if answers and abs(lead := shout.decibels - answers[0].decibels) > CLEARLY_DB:
            shares[f"won by a {'louder' if lead > 0 else 'quieter'} first"].append(right)
        if right:
            others = {one.player for one in heard if not one.unsure} - {shout.player}
            placed = others == {answer.player for answer in answers}
            shares["loser placed" if answers else "no loser invented"].append(placed)
            self.delays.append(reports[0][1] - shout.at)
            self.onset_errors.append(heard[0].at - shout.at)
            for named in (one.animal for one, _ in reports if one.animal):
                shares["animal right"].append(named == shout.animal)
            if not answers:
                shares["lone shouts named"].append(any(one.animal for one, _ in reports))

    def line(self, *names):
        shown = [name for name in names or sorted(self.shares) if self.shares[name]]
        return "; ".join(
            f"{name} {np.mean(self.shares[name]):.1%} of {len(self.shares[name])}" for name in shown
        )

    def timing(self):
        median, p95 = 1000 * np.percentile(self.delays, [50, 95])
        error = 1000 * np.percentile(np.abs(self.onset_errors), 95)
        return f"onset to ruling {median:.0f} ms, p95 {p95:.0f} ms; onset error p95 {error:.0f} ms"

    def sounds(self):
        won = sorted(f"{np.mean(marks):.1%} of {len(marks)}" for marks in self.by_sound.values())
        return f"won by the first shouter, for each sound: {', '.join(won)}"

    def false_shouts(self):
        sure, unsure, hours = self.false
        if not hours:
            return "no time between duels"
        rates = f"{sure / hours:.0f} sure, {unsure / hours:.0f} unsure"
        return f"false shouts an hour {rates} (in {60 * hours:.0f} min)"
