"""Marking what the box heard against what was shouted."""

from collections import defaultdict, namedtuple

import numpy as np

from referee.hearing.sound import RATE
from tests.benchmarks.hearing_games import ALONE, DEAD_HEAT

TIE_S = 0.08
# What is heard this near a duel's first onset is marked as part of it.
EARLIEST_S, LATEST_S = 0.3, 0.9
CLEARLY_DB = 2  # shouters closer than this are neither quieter nor louder

Report = namedtuple("Report", "at animal player unsure told_at")


def within(duel, heard):
    return -EARLIEST_S <= heard.at - duel.shouts[0].at <= LATEST_S


def first_animal(gap):
    return f"First animal right: {'gap of 100 ms' if gap == 0.1 else 'alone, or 200 ms or more'}"


class Marks:
    def __init__(self):
        self.shares = defaultdict(list)
        self.onset_errors = defaultdict(list)
        self.delays = []
        self.false = defaultdict(lambda: np.zeros(3))  # sure, unsure, hours
        self.seconds = defaultdict(lambda: np.zeros(2))  # of the processor, and of sound

    def duels(self, recording, reports):
        for duel in recording.duels:
            self._duel(duel, [report for report in reports if within(duel, report)])

    def _duel(self, duel, reports):
        shares, (shout, *answers) = self.shares, duel.shouts
        heard = sorted(reports, key=lambda one: one.at)
        level = [one for one in heard if one.at - heard[0].at <= TIE_S]
        ruled = bool(level) and not any(one.unsure for one in level)
        tie = len({one.animal for one in level}) > 1
        if duel.gap == DEAD_HEAT:
            shares["Dead heats given a sure winner"].append(ruled and not tie)
            both = {one.animal for one in level} == {one.animal for one in duel.shouts}
            shares["Dead heats called a tie between the right two"].append(ruled and both)
            return
        right = bool(heard) and heard[0].animal == shout.animal
        shares[first_animal(duel.gap)].append(right)
        shares["Duels not heard at all"].append(not heard)
        shares["Duels ruled on"].append(ruled)
        if duel.gap == 0.1 and abs(lead := shout.decibels - answers[0].decibels) > CLEARLY_DB:
            shares[f"Gap of 100 ms, first shouter {'louder' if lead > 0 else 'quieter'}"].append(
                right
            )
        if ruled:
            shares["Of those ruled on, right"].append(right and not tie)
            shares["Shouter named"].append(heard[0].player is not None)
            if heard[0].player:
                shares["Shouter right, when named"].append(heard[0].player == shout.player)
        if right:
            self.onset_errors[shout.word].append(heard[0].at - shout.at)
            self.delays.append(reports[0].told_at - shout.at)
            later = {one.animal for one in heard[1:] if not one.unsure}
            shouted = {answer.animal for answer in answers}
            shares["A later sure shout that nobody made"].append(bool(later - shouted))
            if duel.gap != ALONE:
                shares["Second animal heard too"].append(shouted <= later)

    def false_shouts(self, name, recording, reports):
        duels = recording.duels
        false = [one.unsure for one in reports if not any(within(d, one) for d in duels)]
        seconds = len(recording.samples) / RATE - len(duels) * (EARLIEST_S + LATEST_S)
        self.false[name] += false.count(False), false.count(True), seconds / 3600

    def shouts_among(self, name, recording, reports):
        for duel in recording.duels:
            sure = [one.animal for one in reports if within(duel, one) and not one.unsure]
            self.shares[f"{name}: sure and right"].append(sure[:1] == [duel.shouts[0].animal])
            self.shares[f"{name}: not heard at all"].append(
                not any(within(duel, r) for r in reports)
            )

    def untaught(self, recording, reports):
        """Duels whose first shout was never taught by its player."""
        for duel in (duel for duel in recording.duels if duel.gap != DEAD_HEAT):
            shout = duel.shouts[0]
            first = min((one for one in reports if within(duel, one)), default=None)
            sure = first is not None and not first.unsure
            self.shares["Another player named"].append(
                sure and first.player not in (None, shout.player)
            )
            self.shares["Surely the wrong animal"].append(sure and first.animal != shout.animal)
            self.shares["Sure and right"].append(sure and first.animal == shout.animal)

    def figures(self):
        found = {name: f"{np.mean(s):.1%} of {len(s)}" for name, s in sorted(self.shares.items())}
        if self.delays:
            errors = 1000 * np.abs(np.concatenate(list(self.onset_errors.values())))
            medians = [1000 * np.median(word) for word in self.onset_errors.values()]
            found["Onset error, median / p95"] = "{:.0f} / {:.0f} ms".format(
                *np.percentile(errors, [50, 95])
            )
            found["Spread of the words' median onset errors"] = f"{np.ptp(medians):.0f} ms"
            found["Onset to report, p95"] = f"{1000 * np.percentile(self.delays, 95):.0f} ms"
        for name, (sure, unsure, hours) in self.false.items():
            rates = f"{sure / hours:.0f} / {unsure / hours:.0f} in {60 * hours:.0f} min"
            found[f"False shouts an hour, sure / unsure: {name}"] = rates
        for name, (spent, heard) in self.seconds.items():
            found[f"Share of a core: {name}"] = f"{spent / heard:.1%}"
        return found
