"""The teaching scenes with the real listening service, on the bench's pretend clock."""

import contextlib

import numpy as np
import pytest
import soundfile

from referee.listening import taught_voices
from referee.listening.voice_files import VoiceStore
from referee.rules.animals import Animal
from referee.rules.players import Player
from referee.ui.scene import FLASH_S, Scene
from referee.ui.scenes import teaching
from referee.ui.scenes import teaching_lines as lines
from referee.ui.scenes.self_test import SelfTest
from referee.ui.views import Notice, Teach
from tests.app.bench import BARN, MENU, OOPS
from tests.app.family import Family
from tests.hearing.spoken import RATE, shout
from tests.listening.speech_model import link_model, untaught_shout, vosk_children
from tests.listening.television import over_television
from tests.stand_ins.waiting import wait_until

PLAYING = Notice("play", "The game")
LILY = Player("Lily", Animal.CHICK, seat=1)
NOAH = Player("Noah", Animal.COW, seat=2)
GUEST = Player("Yellow", Animal.PIG, seat=3, guest=True)
VOICES = {1: "Lily", 2: "Noah", 3: "Zoë", 4: "Noah"}
BETWEEN_SHOUTS_S = 0.9  # the hush that ends a take, and a breath after seeing it counted


class Playing(Scene):
    def view(self):
        return PLAYING


class Pupils(Family):
    def prepare(self, *players, teach=False):
        box = self.box
        self.hears()
        box.go(teaching.prepare(box, players, lambda: Playing(box), box.go_home, teach))
        self.settle()
        if isinstance(self.view, Teach):
            self.says(np.zeros(1))

    def teach(self, name, animal):
        """As if in an earlier game."""
        service = self.room.service
        service._soon(lambda pipeline: pipeline._taught.keep(name, animal, [shout(name, animal)]))
        self.room.settle()
        self.settle()

    def says(self, samples):
        self.settle()
        self.room.hears(samples)
        self.wait(len(samples) / RATE + BETWEEN_SHOUTS_S)
        self.settle()
        self.wait(FLASH_S)

    def take_turn(self):
        """Whoever's light is on shouts the animal shown. Returns who, and what."""
        [seat], animal = self.lights, self.view.animal
        for take in range(self.view.takes, 3):
            self.says(shout(VOICES[seat], animal, take))
        return seat, animal

    def take_every_turn(self):
        turns = []
        while isinstance(self.view, Teach):
            turns.append(self.take_turn())
        self.reach_the_game()
        return turns

    def skip_every_turn(self):
        turns = []
        while isinstance(self.view, Teach):
            turns.append((self.view.face.seat, self.view.animal))
            self.press(BARN)
        self.reach_the_game()
        return turns

    def reach_the_game(self):
        wait_until(lambda: self.wait(0.05) or self.view == PLAYING)


@pytest.fixture(autouse=True)
def _faster_than_life(monkeypatch):
    monkeypatch.setattr(taught_voices, "learn", lambda takes: None)  # slow, and tested elsewhere


@pytest.fixture
def family(tmp_path):
    family = Pupils(tmp_path)
    yield family
    family.room.service.close()


@pytest.fixture
def taught_family(family):
    for player in ("Lily", "Noah"):
        for animal in (Animal.CHICK, Animal.COW):
            family.teach(player, animal)
    return family


def test_four_players_teach_every_animal_in_under_two_minutes(family):
    began = family.now
    family.parts.speaker.speech.clear()
    family.prepare(LILY, NOAH, GUEST, Player("Grandad", Animal.DUCK, seat=4))
    turns = family.take_every_turn()
    assert turns == [(seat, a) for a in ("chick", "cow", "pig", "duck") for seat in (1, 2, 3, 4)]
    prompts = [clip for clips in family.parts.speaker.speech for clip in clips]
    took = family.now - began + sum(soundfile.info(clip).duration for clip in prompts)
    assert 100 < took < 120
    assert "It takes about 2 minutes." in family.hears()

    family.room.service.close()
    kept = [take.player for take in VoiceStore(family.paths.voices).load().takes]
    assert sorted(kept) == ["Grandad"] * 12 + ["Lily"] * 12 + ["Noah"] * 12 + ["guest-3"] * 12


def test_a_family_that_has_taught_its_animals_goes_straight_to_the_game(taught_family):
    taught_family.prepare(LILY, NOAH)
    assert (taught_family.view, taught_family.hears()) == (PLAYING, "")


def test_only_a_new_animal_or_a_new_player_is_asked_for(taught_family):
    taught_family.prepare(LILY, Player("Noah", Animal.DUCK, seat=2))
    assert taught_family.skip_every_turn() == [(1, "duck"), (2, "duck")]
    taught_family.prepare(LILY, Player("Zoë", Animal.COW, seat=2))
    assert taught_family.skip_every_turn() == [(2, "chick"), (2, "cow")]


def test_one_players_takes_serve_another_until_they_choose_to_teach(taught_family):
    taught_family.teach("Lily", Animal.DUCK)
    players = LILY, Player("Noah", Animal.DUCK, seat=2)
    taught_family.prepare(*players)
    assert taught_family.view == PLAYING
    taught_family.prepare(*players, teach=True)
    assert taught_family.skip_every_turn() == [(2, "duck")]
    taught_family.prepare(LILY, NOAH, teach=True)
    assert len(taught_family.skip_every_turn()) == 4  # nothing is missing, so it starts afresh


def test_the_expert_variants_other_sides_are_shared_out_and_computers_never_shout(taught_family):
    taught_family.prepare(
        Player("Lily", Animal.CHICK, Animal.CAT, seat=1),
        Player("Noah", Animal.COW, Animal.DOG, seat=2),
        Player("Zoë", Animal.PIG, Animal.FROG, seat=3),
        Player("Computer", Animal.DUCK, Animal.SHEEP, seat=5, computer=1),
    )
    turns = taught_family.skip_every_turn()
    assert {seat for seat, _ in turns} == {1, 2, 3}
    assert sorted(seat for seat, _ in turns[-8:]) == [1, 1, 2, 2, 2, 3, 3, 3]
    assert [animal for _, animal in turns[-8::2]] == ["cat", "dog", "frog", "sheep"]


def test_a_clipped_take_and_an_odd_one_are_asked_for_again(family):
    family.prepare(LILY, NOAH)
    assert family.hears() == (
        "Teach me your voices! It takes about half a minute. "
        "When your light is on, shout three times. Shout like the chick! Red."
    )
    family.says(np.clip(shout("Lily", "chick") * 500, -1, 1))
    assert (family.view.takes, family.hears()) == (0, str(lines.TOO_LOUD))
    for samples in (shout("Lily", "chick", 0), shout("Noah", "cow"), shout("Lily", "chick", 1)):
        family.says(samples)
    assert (family.view.takes, family.hears()) == (2, str(lines.ONE_MORE))
    family.says(shout("Lily", "chick", 2))
    assert (family.lights, family.hears()) == ({2}, "Blue.")


def test_oops_starts_a_turn_again_then_goes_back_a_turn_then_leaves(family):
    family.prepare(LILY, NOAH)
    family.take_turn()
    family.says(shout("Noah", "chick"))
    family.press(OOPS)
    assert (family.view.face.seat, family.view.takes) == (2, 0)
    family.press(OOPS)
    assert family.view.face.seat == 1
    family.press(OOPS)
    assert family.box.scene is family.box.home


def test_enough_starts_the_game_with_what_has_been_taught(family):
    family.prepare(LILY, NOAH)
    family.take_turn()
    family.press(MENU)
    family.reach_the_game()
    assert family.box.listening.status.taught_animals([LILY, NOAH]) == {Animal.CHICK}


def test_two_animals_that_are_taught_alike_are_asked_for_once_more(family):
    family.prepare(LILY, Player("Computer", Animal.COW, seat=2, computer=1))
    family.take_turn()
    for warned in (True, False):
        family.hears()
        for take in range(2, 5):
            family.says(shout("Lily", "chick", take))
        assert ("That sounds like your chick. Try another sound!" in family.hears()) is warned
    family.reach_the_game()


def test_with_automatic_gain_and_a_television_no_shout_goes_unremarked(family):
    family.prepare(LILY, NOAH)
    for take in range(3):
        before = family.view.takes, family.view.face.seat, family.hears()
        family.makes(over_television(shout("Lily", "chick", take), seconds=7))
        assert family.hears() or (family.view.takes, family.view.face.seat) != before[:2]


def test_a_shy_player_is_nudged_once(family):
    family.prepare(LILY, NOAH)
    family.hears()
    family.wait(30)
    assert family.hears() == str(lines.YOUR_TURN)


def test_teaching_waits_for_a_lost_microphone(family):
    family.prepare(LILY, NOAH)
    family.room.lose_the_microphone()
    family.wait(0.1)
    assert (family.view.line, family.lights) == (str(lines.NO_MICROPHONE), set())
    family.says(np.zeros(1))
    assert family.take_turn() == (1, "chick")
    assert family.lights == {2}


def test_vosk_is_checked_with_one_shout_and_only_what_it_fails_is_taught(tmp_path, monkeypatch):
    monkeypatch.setenv("REFEREE_MODELS_DIR", str(link_model(tmp_path / "models")))
    family = Pupils(tmp_path)
    with contextlib.closing(family.room.service):
        family.prepare(LILY, NOAH)
        assert (family.view.animal, family.view.wanted, family.lights) == ("chick", 1, {1})
        family.says(untaught_shout("chick"))
        assert (family.view.animal, family.view.wanted, family.lights) == ("cow", 1, {2})
        family.says(untaught_shout("chick"))  # this family's cow says something else
        family.says(np.zeros(1))
        assert str(lines.OR_PLAY) in family.hears()
        assert family.skip_every_turn() == [(1, "cow"), (2, "cow")]

        family.prepare(LILY, NOAH)
        assert (family.view.animal, family.view.wanted) == ("cow", 3)  # nothing is checked twice

        [vosk] = vosk_children()
        family.box.go(SelfTest(family.box, family.box.home))
        family.settle()
        [check] = [each for each in family.view.checks if each.label == "Speech model"]
        assert (check.passed is None, vosk_children()) == (False, [vosk])  # and loads no second
