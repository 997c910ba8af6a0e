"""One simulated family's evening at the real box, for the `families` benchmark.

It is run as a script with a checkout on the path, so it uses only what the baseline's box has too.
The family plays with real cards, which supply the truth. Its habits are guesses, not measurements.
"""

import functools
import json
import sys
import tempfile
from collections import Counter
from pathlib import Path
from random import Random

from referee.devices.audio import clips
from referee.rules import players
from referee.rules.crazy_farm.cards import CRAZY, Cards, deal
from tests.app.bench import BARN, MENU, OOPS, Bench, PretendSpeaker

GAMES = 3
NAMES = ("Lily", "Noah", "Mum", "Dad")
LITTLE_ONE = "Lily"
HER_REACTION_S, COPYING_S = (1.7, 0.4), (0.45, 0.1)
OTHERS_S, OTHERS_SPREAD_S = (0.5, 1.0), 0.1  # each has their own mean, between these
FLIP_S, PILE_S, DEALING_S = 1.8, 3.5, (12, 35)
SECOND_PRESS_S = (0.2, 3)
TOO_LATE_TO_STOP_S, PRESSES_WHEN_BEATEN = 0.3, 0.3
NOTICES_S = 5  # that nothing has happened, when the table is watching the box
_RATE = 16_000


@functools.cache
def _seconds(sound):
    return len(clips.render([sound], _RATE)) / _RATE


class TimedSpeaker(PretendSpeaker):
    """Takes as long over each sentence as the real one, and can be cut off."""

    def __init__(self, bench):
        super().__init__()
        self._bench, self._until, self._seconds = bench, 0, 0

    @property
    def speaking(self):
        return self._bench.now < self._until

    @property
    def seconds(self):
        return self._seconds - max(0, self._until - self._bench.now)

    def say(self, sounds, fresh_for=1.5):
        begins = max(self._until, self._bench.now)
        if begins <= self._bench.now + fresh_for:
            lasts = sum(map(_seconds, sounds))
            self._until, self._seconds = begins + lasts, self._seconds + lasts

    def hush(self):
        self._seconds, self._until = self.seconds, 0


class Evening:
    def __init__(self, folder, seed, size, slips, head_start_ms, copies):
        self.rng, self.slips, self.copies = Random(seed), slips, copies
        self.names = NAMES[:size]
        self.seats = {name: seat for seat, name in enumerate(self.names, 1)}
        self.speeds = {name: self.rng.uniform(*OTHERS_S) for name in self.names}
        if head_start_ms is None:
            head_start_ms = players.FIRST_HEAD_START_MS  # as the switch gives it
        family = [
            {"id": name, "name": name, "portrait": picture}
            | {"head_start_ms": head_start_ms * (name == LITTLE_ONE)}
            for name, picture in zip(self.names, ("moon", "kite", "car", "boat"), strict=False)
        ]
        (folder / "profiles.json").write_text(json.dumps({"format": 1, "profiles": family}))
        self.box = Bench(folder)
        self.speaker = self.box.parts.speaker = TimedSpeaker(self.box)
        self.box.choose("Crazy Farm")
        self.box.press(*self.seats.values(), BARN, *self.seats.values(), BARN)

    def play(self):
        games = [self._game(number) for number in range(GAMES)]
        self.box.close()
        return games

    def _game(self, number):
        box, self.score = self.box, Counter()
        self._before, presses = box.box.in_play, box.presses
        if number:
            self._insist(BARN, lambda: not self._shows("Result", "Tonight"))
        began, spoken = box.now, self.speaker.seconds
        box.wait(self.rng.uniform(*DEALING_S))
        self._insist(BARN, lambda: not box.screen.held)
        self._press(self.rng.choice([*self.seats.values()]))  # the race to start
        decks = dict(zip(self.names, deal(len(self.names), self.rng), strict=True))
        self.cards = Cards(decks, dict.fromkeys(self.names, ()), self.names[0])
        self.tokens = self._tokens_out_by = self._lost_in_a_row = 0
        while self.tokens < 3 and not self.cards.out and self.cards.turn:
            self._flip()
        self._finish()
        self.score["seconds"], self.score["speech"] = box.now - began, self.speaker.seconds - spoken
        spoken = self.speaker.seconds
        box.wait_until(lambda: not self.speaker.speaking)
        self.score["awards"] = self.speaker.seconds - spoken + self._awards_so_far
        box.wait(8)
        self.score["presses"] += box.presses - presses
        return self.score

    def _flip(self):
        self.box.wait(FLIP_S)
        flipper = self.cards.turn
        self.cards = self.cards.flipped_by(flipper)
        if self.cards.top(flipper) == CRAZY:
            self._crazy_farm(flipper)
        while not self.cards.out and self.tokens < 3 and (pair := self._a_match()):
            self._duel(pair)

    def _a_match(self):
        matches = ((name, other) for name in self.names for other in self.cards.matches(name))
        return next(matches, None)

    def _crazy_farm(self, flipper):
        self.tokens += 1
        self.box.wait(1.5)
        if self.tokens == 3:
            return
        self._barn_for_the_card()
        self.box.wait(self.rng.uniform(*DEALING_S))
        self.cards = self.cards.redealt_by(flipper)
        self._press(BARN)

    def _barn_for_the_card(self):
        self.box.hears()
        self._press(BARN)
        self.box.wait(2)
        if "Was that the Crazy Farm card?" in self.box.hears() and not self.box.screen.held:
            self._press(BARN)

    def _duel(self, pair):
        box, score = self.box, self.score
        self._check_the_tokens()
        reactions = {name: self._reaction_s(name) for name in pair}
        if self.copies:
            first = min(seconds for name, seconds in reactions.items() if name != LITTLE_ONE)
            reactions[LITTLE_ONE] = first + max(self.rng.gauss(*COPYING_S), 0.2)
        box.hears()
        ruling = self._race(reactions)
        winner = min(pair, key=reactions.get)  # as the table sees it
        score["duels"] += 1
        self._lost_in_a_row = 0 if ruling else self._lost_in_a_row + 1
        score["lost"] += not ruling
        score["lost in a row"] = max(score["lost in a row"], self._lost_in_a_row)
        if LITTLE_ONE not in pair:
            score["others' duels"] += 1
            if ruling and ruling.winner == LITTLE_ONE:
                score["taken by her"] += 1
                box.press(OOPS)
                box.choose("No match")
        elif ruling and ruling.winner in pair:
            winner = ruling.winner
        if ruling and ruling.players == tuple(sorted(pair, key=self.seats.get)):
            self.cards = self.cards.piles_swapped(*pair)
        else:
            self.cards = self.cards.pile_given(winner, pair[pair[0] == winner])
            score["her duels"] += LITTLE_ONE in pair
            score["her wins"] += winner == LITTLE_ONE
        if not ruling and "ress the barn" in box.hears():
            self._press(BARN)
        box.wait(PILE_S - FLIP_S)

    def _race(self, reactions):
        """Returns the box's ruling, if it gives one."""
        box, began, before, told_at = self.box, self.box.now, self._told(), None
        for name in sorted(reactions, key=reactions.get):
            while (left := began + reactions[name] - box.now) > 1e-6:
                box.wait(min(left, 0.1))
                told_at = told_at or (box.now if self._told() > before else None)
            is_beaten = told_at and box.now > told_at + TOO_LATE_TO_STOP_S
            if not is_beaten or self.rng.random() < PRESSES_WHEN_BEATEN:
                box.press(self.seats[name], then=0)
                self.score["presses"] -= 1  # a claim is play, and not work
        box.wait(max(began + min(reactions.values()) + 1.6 - box.now, 0.1))
        return box.box.in_play.told.latest if self._told() > before else None

    def _reaction_s(self, name):
        speed = HER_REACTION_S if name == LITTLE_ONE else (self.speeds[name], OTHERS_SPREAD_S)
        return max(self.rng.gauss(*speed), 0.25)

    def _check_the_tokens(self):
        """The table takes back a token too many, since it heard that. A missed one is silent."""
        state = self._game_in_play and self._game_in_play.state
        out_by = (state.position.tokens if state else 0) - self.tokens
        self.score["wrong tokens"] += abs(out_by) > abs(self._tokens_out_by)
        if out_by > 0 and state.has_just_turned_a_token:
            self.box.press(OOPS, BARN, then=2)
            out_by -= 1
        self._tokens_out_by = out_by

    def _finish(self):
        box, cards = self.box, self.cards
        winner = min(self.names, key=lambda name: len(cards.decks[name] + cards.piles[name]))
        if not self._game_in_play:
            self._insist(1, lambda: self._game_in_play)
        if self.tokens == 3:
            self.tokens -= 1
            self._check_the_tokens()
            self._insist(BARN, lambda: box.result["over"])
        elif not box.result["over"]:
            box.press(MENU)
            box.choose("I'm out!")
        self._insist(self.seats[winner], lambda: box.view.chosen)
        while not box.result["winners"]:
            spoken = self.speaker.seconds
            self._press(BARN, again_after_s=(0.2, 1.4))  # or it would cut the awards short
            box.wait(0 if box.result["winners"] else NOTICES_S)
        self._awards_so_far = self.speaker.seconds - spoken

    def _press(self, button, again_after_s=SECOND_PRESS_S):
        luck = self.rng.random()
        self.score["slips"] += luck < self.slips
        if luck >= self.slips / 2:
            self.box.press(button, then=0)
        if self.slips / 2 <= luck < self.slips:
            self.box.wait(self.rng.uniform(*again_after_s))
            self.box.press(button, then=0)

    def _insist(self, button, has_happened):
        """Before and after a game the table watches the box, and tries again if it must."""
        for _ in range(30):
            self._press(button)
            self.box.wait(1)
            if has_happened():
                return
            self.box.wait(NOTICES_S - 1)
        raise AssertionError(f"stuck at {self.box.view}")

    def _shows(self, *views):
        return type(self.box.view).__name__ in views

    @property
    def _game_in_play(self):
        """None until the box knows that this game has begun."""
        return None if self.box.box.in_play is self._before else self.box.box.in_play

    def _told(self):
        return len(self._game_in_play.told) if self._game_in_play else 0


def main(seeds, **habits):
    for seed in seeds:
        with tempfile.TemporaryDirectory() as folder:
            print(json.dumps(Evening(Path(folder), seed, **habits).play()), flush=True)


if __name__ == "__main__":
    main(**json.loads(sys.argv[1]))
