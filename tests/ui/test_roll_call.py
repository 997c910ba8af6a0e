"""The roll call, and games played by it: synthetic voices at a simulated array, on the bench."""

import numpy as np
import pytest

from referee.games.crazy_farm.views import Play
from referee.hearing import roll_call as hearing_the_roll
from referee.hearing.detector.enrolment import enrol
from referee.hearing.detector.voices import Take
from referee.hearing.messages import Status
from referee.hearing.voices.files import VoiceStore
from referee.rules.animals import Animal
from referee.rules.players import Player
from referee.ui.scenes import roll_call as scenes
from referee.ui.scenes import roll_call_lines as lines
from referee.ui.scenes.roll_call_plan import Plan
from referee.ui.views import Seats, Turn
from tests.app.bench import BARN, MENU, OOPS
from tests.app.family import Family
from tests.hearing.table import MICROPHONES, SEATS, roll_call, said, shouted, table
from tests.hearing.television import over_television

WHO = dict(enumerate(SEATS, 1))
REACTION_S = 0.6


class Table(Family):
    microphones = MICROPHONES["square"]

    def sit_down(self, *seats):
        self.box.shouting = True
        self.choose("Crazy Farm")
        self.press(*seats, BARN)
        self.press(BARN, then=0)
        self.quiet()

    def quiet(self, seconds=0.2):
        self.makes(table((0, np.zeros((1, len(self.microphones)))), after_s=seconds))

    def shouts(self, *shouts, after_s=0.8, moved=0, take=3):
        """Each is (second, seat, animal). Returns when the first began."""
        sounds = [
            (at, shouted(WHO[seat], animal, 0, moved, self.microphones, take))
            for at, seat, animal in shouts
        ]
        return self.makes(table(*sounds, after_s=after_s)) + shouts[0][0]

    @property
    def stage(self):
        return self.view.face.seat, self.view.given, self.view.line

    def await_the_light(self):
        self.settle()
        while isinstance(self.view, Turn) and not self.lights:
            self.quiet(0.08)

    def stored(self):
        self.room.service.close()
        return sorted(
            (take.player, take.animal) for take in VoiceStore(self.paths.voices).load().takes
        )

    def answer(self, animal=None, by=None, **how):
        """Whoever's light is on shouts the animal that is shown. Returns who, and what."""
        self.await_the_light()
        turn, stage = self.view, self.stage
        self.shouts(
            (REACTION_S, by or turn.face.seat, animal or turn.animal), after_s=0, take=0, **how
        )
        for _ in range(10):  # until the box has taken it
            if not isinstance(self.view, Turn) or self.stage != stage:
                break
            self.quiet(0.08)
        return turn.face.seat, turn.animal

    def answer_the_roll(self, **how):
        called = []
        self.quiet()
        while isinstance(self.view, Turn):
            called.append(self.answer(**how))
            self.await_the_light()
            assert len(called) < 30
        return called

    def animal(self, seat):
        return {1: "cow", 2: "pig", 3: "duck", 4: "cat", 5: "dog"}[seat]

    def start(self, *seats):
        self.sit_down(*seats)
        self.answer_the_roll()
        self.press(BARN, then=0)
        self.shouts((1, seats[0], self.animal(seats[0])), after_s=2.5)

    def duel(self, first, second, **how):
        shouts = (0.5, first, self.animal(second)), (0.75, second, self.animal(first))
        return self.shouts(*shouts, after_s=3, **how)

    def another_game(self):
        self.press(MENU)
        self.choose("Another game")
        self.box.shouting = True
        self.choose("Crazy Farm")
        self.press(BARN, then=0)


def seats_of(called):
    return [seat for seat, _ in called]


@pytest.fixture
def family(tmp_path):
    family = Table(tmp_path)
    yield family
    family.close()


def test_five_new_players_shout_each_animal_and_next_time_only_their_own(family):
    family.sit_down(1, 2, 3, 4, 5)
    called = family.answer_the_roll()
    assert sorted(called) == sorted((seat, family.animal(n)) for seat in WHO for n in WHO)
    family.press(BARN, then=0)
    family.shouts((1, 4, "cat"), (1.3, 2, "pig"), after_s=2.5)
    assert family.record().setup.first == "Green"

    family.another_game()
    assert family.answer_the_roll() == [(seat, family.animal(seat)) for seat in WHO]


def test_every_player_and_animal_is_said_so_that_no_display_is_needed(family):
    family.parts.display.found = False
    family.sit_down(1, 2)
    said = []
    for _ in range(4):
        family.await_the_light()
        said.append(family.hears().split("! ")[-1])
        family.answer()
    assert said == ["Red. Cow.", "Pig.", "Blue. Pig.", "Cow."]


def test_the_animal_and_the_light_wait_until_the_box_has_finished_speaking(family):
    family.parts.speaker.speaking = True
    family.sit_down(1, 2)
    assert (family.view.animal, family.lights) == ("", set())
    family.parts.speaker.speaking = False
    family.wait(0.05)
    assert (family.view.animal, family.lights) == ("cow", {1})


def test_a_shout_is_ruled_on_within_three_quarters_of_a_second(family):
    family.start(1, 2, 3)
    began = family.duel(3, 1)
    assert family.rulings == [("win", "Yellow", "Red")]
    assert family.box.scene.called_at - began < 0.75


def test_one_microphone_has_the_same_roll_call_and_needs_none_once_the_voices_are_known(family):
    family.microphones = MICROPHONES["one"]
    family.start(1, 2)
    family.duel(2, 1)
    assert family.rulings == [("win", "Blue", "Red")]
    family.another_game()
    assert family.answer_the_roll() == []


def test_a_stereo_microphone_that_repeats_one_signal_goes_by_the_voices(family):
    family.microphones = np.zeros((2, 2))
    family.start(1, 2)
    family.duel(1, 2)
    assert family.rulings == [("win", "Red", "Blue")]


def test_only_what_is_missing_is_asked_for_and_computers_never_shout():
    lily, noah = Player("Lily", Animal.CHICK, seat=1), Player("Noah", Animal.COW, seat=2)
    plan = Plan([lily, noah, Player("Robot", Animal.PIG, seat=5, computer=1)])
    status = Status(channels=1, taught={"lily": {"chick", "cow"}, "noah": {"chick", "cow", "pig"}})
    assert [(cue.player, cue.animal) for [cue] in plan.needed(status)] == [(lily, "pig")]


@pytest.mark.parametrize(("players", "shouts"), [(3, 18), (5, 25)])
def test_experts_give_the_other_sides_too_unless_that_would_take_over_a_minute(players, shouts):
    sides = zip(range(1, players + 1), Animal, reversed(Animal), strict=False)
    experts = [Player(str(seat), animal, other, seat=seat) for seat, animal, other in sides]
    assert sum(map(len, Plan(experts).needed(Status()))) == shouts


def test_a_giggle_is_asked_for_again(family, monkeypatch):
    """espeak-ng cannot laugh, so the encoder's verdict is given. The benchmark has real giggles."""
    family.sit_down(1, 2)
    family.hears()
    with monkeypatch.context() as patch:
        patch.setattr(hearing_the_roll, "is_a_giggle", lambda example: True)
        family.makes(table((0.5, said("hee hee hee", "Lily"))))
    assert (family.hears(), family.view.given) == (f"{lines.GIGGLE} Cow.", 0)
    assert len(family.answer_the_roll()) == 4


def test_a_shout_that_is_clipped_every_time_is_asked_for_three_times_and_no_more(family):
    family.sit_down(1, 2)
    family.hears()
    for _ in range(3):
        family.makes(np.clip(table((0.5, 500 * shouted("Lily", "cow"))), -1, 1))
    assert family.hears().count(str(lines.TOO_LOUD)) == 2
    assert (family.view.face.seat, family.view.animal) == (1, "pig")


def test_oops_takes_back_the_wrong_childs_shout_with_its_direction_and_then_leaves(family):
    family.sit_down(1, 2)
    family.answer("cat", by=2)
    family.press(OOPS)
    assert (family.view.animal, family.view.given) == ("cow", 0)
    family.press(OOPS)
    assert not isinstance(family.view, Turn)
    assert (family.stored(), family.box.hearing.status.seats.players) == ([], {})


@pytest.mark.parametrize("refused_after_s", [0, 1.5])
def test_a_parents_coaxing_is_played_back_and_can_be_refused_and_one_press_skips_her(
    family, refused_after_s
):
    family.sit_down(1, 2)
    family.answer(by=3)
    family.answer(by=3)
    [played] = family.parts.speaker.speech[-1]
    assert (family.view.is_replay, played.data.std() > 0.05) == (True, True)
    family.quiet(refused_after_s + 0.04)
    family.press(OOPS, BARN)
    assert seats_of(family.answer_the_roll()) == [2, 2]
    assert family.stored() == [("guest-2", "cow"), ("guest-2", "pig")]


def test_the_others_play_by_their_seats_though_a_shy_child_was_skipped(family):
    family.sit_down(1, 2, 3)
    family.press(BARN)
    family.answer_the_roll()
    assert set(family.box.hearing.status.seats.players) == {2, 3}
    family.press(BARN, 2, then=2)
    family.duel(3, 2)
    assert family.rulings == [("win", "Yellow", "Blue")]


def test_a_stray_shout_in_a_roll_call_in_mid_game_costs_a_guest_nothing(family):
    family.start(1, 2, 3)
    family.press(MENU)
    family.choose("Roll call")
    family.answer("duck", by=2)
    family.press(OOPS, MENU, then=2)
    family.duel(1, 3)
    assert family.rulings == [("win", "Red", "Yellow")]
    assert len(family.stored()) == 9


def test_a_guest_who_leaves_in_mid_game_is_forgotten(family):
    family.start(1, 2, 3)
    family.press(MENU)
    family.choose("Who is playing")
    family.choose(family.view.tiles[2].label)
    family.quiet()
    assert {voice for voice, _ in family.stored()} == {"guest-1", "guest-3"}


def test_a_voice_from_an_earlier_release_is_offered_the_race_once(tmp_path):
    store = VoiceStore(tmp_path / "voices")
    for name in ("Lily", "Noah"):
        takes = (enrol(roll_call(name, animal)).take for animal in ("cow", "pig"))
        store.save(name, list(map(Take, [name] * 2, (Animal.COW, Animal.PIG), takes)))
    players = [Player("Lily", Animal.COW, seat=1), Player("Noah", Animal.PIG, seat=2)]
    for cues in (4, 0):
        family = Table(tmp_path)
        family.settle()
        assert sum(map(len, Plan(players).needed(family.box.hearing.status))) == cues
        box = family.box
        box.go(scenes.prepare(box, players, lambda box=box: box.home, box.go_home))
        family.quiet()
        family.press(*[MENU] * bool(cues))
        family.close()


def test_seats_that_cannot_be_told_apart_are_called_once_more_and_then_go_by_voice(family):
    family.sit_down(1, 2, 3)
    for seat in [1] * 3 + [2] * 3 + [3] * 3:
        family.answer(moved=-72 * (seat == 3))  # on Blue's lap
    family.await_the_light()
    assert str(lines.ALIKE) in family.hears()
    assert [family.answer(moved=moved)[0] for moved in (0, -72)] == [2, 3]
    family.await_the_light()
    assert str(lines.BY_VOICES) in family.hears()
    assert not isinstance(family.view, Turn)


def test_a_silent_player_is_nudged_once_and_passed_over_and_an_empty_room_is_given_up_on(family):
    family.sit_down(1, 2, 3)
    family.hears()
    family.quiet(5)
    assert family.hears() == f"{lines.YOUR_TURN} Red. Cow."
    family.quiet(5)
    assert family.hears() == f"{lines.MOVING_ON} Blue. Pig."
    family.quiet(10)
    assert (str(lines.NOBODY_SHOUTED) in family.hears(), type(family.view)) == (True, Seats)


@pytest.mark.parametrize("later_s", [30, 600])
def test_talk_in_a_room_where_the_roll_call_was_left_waiting_is_not_kept(family, later_s):
    family.sit_down(1, 2)
    family.wait(later_s)
    family.makes(table((0.5, said("shall we have supper now", "Lily"))))
    family.room.service.close()
    assert VoiceStore(family.paths.voices).load().takes == []


def test_with_automatic_gain_and_a_television_the_box_says_why_and_keeps_none_of_the_news(family):
    family.microphones = MICROPHONES["one"]
    family.sit_down(1, 2)
    family.makes(over_television(shouted("Lily", "cow")[:, 0], seconds=12)[:, None])
    assert str(lines.TOO_NOISY) in family.hears()
    assert family.stored() == []


def test_the_roll_call_waits_for_a_lost_microphone(family):
    family.sit_down(1, 2)
    family.room.lose_the_microphone()
    family.wait(0.1)
    assert (family.view.line, family.lights) == (str(lines.NO_MICROPHONE), set())
    assert seats_of(family.answer_the_roll()) == [1, 1, 2, 2]


def test_the_seats_outlast_a_power_cut_and_a_rematch(family):
    family.start(1, 2, 3)
    again = family.unplug()
    again.quiet(1)
    again.duel(2, 3)
    assert again.rulings == [("win", "Blue", "Yellow")]
    again.goes_out(2)
    again.press(BARN, BARN)
    again.shouts((1, 3, "duck"))
    assert (type(again.view), again.record().setup.first) == (Play, "Yellow")
    again.close()


def test_a_player_who_has_moved_is_called_again_alone(family):
    family.start(1, 2, 3)
    for _ in range(2):
        family.shouts((0.5, 1, "pig"), after_s=3.7, moved=-70)
    assert str(lines.PLAYER_MOVED) in family.hears()
    assert family.answer_the_roll(moved=-70) == [(1, "cow")]
    family.shouts((1, 1, "pig"), moved=-70)
    assert family.rulings[-1][:2] == ("win", "Red")
    assert {winner for _, winner, _ in family.rulings} <= {None, "Red"}


def test_a_roll_call_from_the_options_comes_after_the_pictures_and_serves_a_game_of_buzzers(family):
    family.choose("Crazy Farm")
    family.press(1, 2, 3, MENU)
    family.choose("Roll call")
    family.press(1, 2, 3, BARN)  # each picks a picture
    assert seats_of(family.answer_the_roll()) == [1, 1, 1, 2, 2, 2, 3, 3, 3]
    family.press(BARN, BARN, BARN, 1, then=2)
    family.quiet(1)
    family.press(2, then=0)
    family.shouts((0.2, 3, "pig"), after_s=3)
    _, blue, yellow = family.record().setup.names
    assert family.rulings == [("win", blue, yellow)]


def test_a_skipped_roll_call_is_given_as_the_reason_and_can_be_made_from_the_menu(family):
    family.sit_down(1, 2)
    family.press(MENU, BARN, 1)
    family.settle()
    assert "so I can't hear them. Use your buzzers." in family.hears()
    family.press(MENU)
    family.choose("Roll call")
    assert seats_of(family.answer_the_roll()) == [1, 1, 2, 2]
    family.quiet(2)
    family.duel(2, 1)
    assert family.rulings == [("win", "Blue", "Red")]
