"""The roll call, and games played by it: synthetic voices at a simulated array, on the bench."""

import numpy as np
import pytest
import soundfile

from referee.games.crazy_farm.views import Play
from referee.ui.scenes import roll_call_lines as lines
from referee.ui.views import Seats, Teach
from tests.app.bench import BARN, MENU
from tests.app.family import Family
from tests.hearing.table import SEATS, shouted, table

WHO = dict(enumerate(SEATS, 1))
REACTION_S = 0.7


class Table(Family):
    def sit_down(self, *seats):
        self.box.shouting = True
        self.choose("Crazy Farm")
        self.press(*seats, BARN)
        self.press(BARN, then=0)

    def quiet(self, seconds=0.2):
        self.makes(table((0, np.zeros((1, 4))), after_s=seconds))

    def shouts(self, *shouts, after_s=0.8, moved=0):
        """Each is (second, seat). Returns when the first began."""
        sounds = [
            (at, shouted(WHO[seat], SEATS[WHO[seat]][2], turned=moved)) for at, seat in shouts
        ]
        return self.makes(table(*sounds, after_s=after_s)) + shouts[0][0]

    def answer_the_roll(self, **how):
        """Whoever's light is on shouts. Returns the seats, in the order that they were called."""
        called = []
        self.quiet()
        while isinstance(self.view, Seats) and self.view.chosen:
            [seat] = self.lights
            called.append(seat)
            self.shouts((REACTION_S, seat), after_s=0, **how)
            for _ in range(12):  # until the box has taken it and is calling the next
                if not self.lights - {seat}:
                    self.quiet(0.08)
            assert len(called) < 12
        return called

    def start(self, *seats):
        self.sit_down(*seats)
        self.answer_the_roll()
        self.press(BARN, then=0)
        self.shouts((1, seats[0]), after_s=2.5)

    def duel(self, first, second, gap_s=0.25):
        return self.shouts((0.5, first), (0.5 + gap_s, second), after_s=3)


@pytest.fixture
def family(tmp_path):
    family = Table(tmp_path)
    yield family
    family.close()


def test_five_players_are_called_in_under_twenty_seconds_and_the_first_to_shout_starts(family):
    family.sit_down(1, 2, 3, 4, 5)
    family.parts.speaker.speech.clear()
    began = family.now
    assert family.answer_the_roll() == [1, 2, 3, 4, 5]
    *prompts, _the_race = family.parts.speaker.speech
    speech_s = sum(soundfile.info(clip).duration for clips in prompts for clip in clips)
    assert family.now - began + speech_s < 20
    family.press(BARN, then=0)
    family.shouts((1, 4), (1.3, 2))
    assert family.record().setup.first == "Green"


def test_a_placed_shout_is_ruled_on_within_half_a_second_and_its_answer_names_the_loser(family):
    family.start(1, 2, 3)
    began = family.duel(3, 1)
    assert family.rulings == [("win", "Yellow", "Red")]
    assert family.box.scene.called_at - began < 0.45


def test_a_clipped_shout_is_asked_for_again(family):
    family.sit_down(1, 2)
    family.quiet()
    family.hears()
    family.makes(np.clip(table((0.5, 500 * shouted("Lily", "chick"))), -1, 1))
    assert (family.hears(), family.lights) == ("Too loud! Sit back a little.", {1})
    assert family.answer_the_roll() == [1, 2]


def test_only_seats_that_cannot_be_told_apart_are_called_again(family):
    family.sit_down(1, 2, 3)
    family.quiet()
    for seat in (1, 2, 2):  # Blue cannot resist
        family.shouts((REACTION_S, seat))
    assert str(lines.ALIKE) in family.hears()
    assert family.answer_the_roll() == [2, 3]


def test_seats_that_stay_alike_lead_to_teaching(family):
    family.sit_down(1, 2)
    family.quiet()
    for _ in range(6):
        family.shouts((REACTION_S, 1))
    assert (type(family.view), str(lines.STILL_ALIKE) in family.hears()) == (Teach, True)


@pytest.mark.parametrize("hiss", [0, 1e-4])
def test_a_stereo_microphone_that_repeats_one_signal_leads_to_teaching(family, hiss):
    sound = table((REACTION_S, shouted("Lily", "chick")))[:, [0, 0]]
    family.sit_down(1, 2)
    family.makes(sound + np.random.default_rng(0).normal(0, hiss / 10, sound.shape).astype("f"))
    assert type(family.view) is Teach


def test_the_seats_outlast_a_power_cut_and_a_rematch_but_not_a_new_table(family):
    family.start(1, 2, 3)
    again = family.unplug()
    again.quiet(1)
    again.duel(2, 3)
    assert again.rulings == [("win", "Blue", "Yellow")]
    again.goes_out(2)
    again.press(BARN, BARN)
    again.shouts((1, 3))
    assert (type(again.view), again.record().setup.first) == (Play, "Yellow")
    again.press(MENU)
    again.choose("Another game")
    again.box.shouting = True
    again.choose("Crazy Farm")
    again.press(MENU)
    again.choose("New players")
    again.press(1, 2, 3, BARN)
    again.press(BARN, then=0)
    assert again.answer_the_roll() == [1, 2, 3]
    again.close()


def test_a_player_who_has_moved_is_called_again_alone(family):
    family.start(1, 2, 3)
    for _ in range(2):
        family.shouts((0.5, 1), after_s=3.2, moved=-70)
    assert family.view.line == str(lines.PLAYER_MOVED)
    assert family.answer_the_roll(moved=-70) == [1]
    assert family.hears().endswith(str(lines.PLAY_ON))
    family.shouts((1, 1), moved=-70)
    assert family.rulings[-1][:2] == ("win", "Red")
    assert {winner for _, winner, _ in family.rulings} <= {None, "Red"}


def test_in_a_game_of_buzzers_a_loser_who_only_shouted_is_named(family):
    family.choose("Crazy Farm")
    family.press(1, 2, 3, MENU)
    family.choose("Roll call")
    assert family.answer_the_roll() == [1, 2, 3]
    family.press(BARN, BARN, BARN, 1, then=2)
    family.quiet(1)
    family.press(2, then=0)
    family.shouts((0.2, 3), after_s=3)
    assert family.rulings == [("win", "Blue", "Yellow")]


def test_a_skipped_roll_call_is_given_as_the_reason_and_can_be_made_from_the_menu(family):
    family.sit_down(1, 2)
    family.quiet()
    family.press(BARN, BARN, 1)
    family.settle()
    assert "so I can't hear them. Use your buzzers." in family.hears()
    family.press(MENU)
    family.choose("Roll call")
    assert family.answer_the_roll() == [1, 2]
    family.quiet(2)
    family.duel(2, 1)
    assert family.rulings == [("win", "Blue", "Red")]
