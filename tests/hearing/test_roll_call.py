"""The roll call, as the real listening service hears it."""

import numpy as np
import pytest

from referee.hearing.messages import (
    Attempt,
    Call,
    Forget,
    HearShouts,
    Rename,
    ShoutFault,
    TakeBack,
)
from referee.hearing.voices.files import VoiceStore
from referee.rules.animals import Animal
from referee.rules.players import Player
from referee.settings.paths import Paths
from tests.app.room import Table
from tests.hearing.spoken import RATE, shout, spoken
from tests.hearing.table import roll_call, said, shouted, table

CHICK, COW = Animal.CHICK, Animal.COW
LILY, NOAH = Player("Lily", CHICK, seat=1), Player("Noah", COW, seat=2)
GAME = HearShouts((CHICK, COW), (LILY, NOAH))


@pytest.fixture
def paths(tmp_path):
    return Paths.at(tmp_path)


@pytest.fixture
def room(paths):
    room = Table(paths)
    yield room
    room.service.close()


def faults(room):
    return [attempt.fault for attempt in room.received(Attempt)]


def call_the_roll(room, damage=np.copy):
    for player in (LILY, NOAH):
        for animal in (CHICK, COW):
            room.send(Call(player, animal, is_first=animal is CHICK))
            room.play(damage(roll_call(player.name, animal)))


def duel(room, damage=np.copy):
    sound = table((1, shouted("Lily", "cow")), (1.4, shouted("Noah", "chick")), after_s=1.2)
    return room.play(damage(sound)) + 1


def test_a_round_of_the_animals_gives_the_seats_and_the_voices_together(room):
    call_the_roll(room)
    room.send(GAME)
    duel(room)
    assert (room.status.knows_seats(GAME.players), room.status.has_every_take(GAME)) == (True, True)
    assert [(one.seat, one.animal) for one in room.shouts] == [(1, COW), (2, CHICK)]


def test_the_prompt_is_no_take_and_a_clipped_shout_is_asked_for_again(room):
    room.send(Call(LILY, COW))
    room.service.playback(spoken("Lily, the cow"), RATE, room.now + 0.5)
    room.hears(spoken("Lily, the cow"))
    room.hears(np.clip(shout("Lily", "cow") * 200, -1, 1))
    room.hears(shout("Lily", "cow"))
    assert faults(room) == [ShoutFault.CLIPPED, None]


def test_a_moo_for_the_chick_is_asked_for_again_and_taken_if_it_is_meant(room):
    room.teach(LILY, COW)
    room.send(Call(LILY, CHICK, among=(CHICK, COW)))
    room.hears(shout("Lily", "cow", 1))
    assert room.received(Attempt)[-1] == Attempt(2, ShoutFault.ALIKE, COW)
    room.hears(shout("Lily", "cow", 2))
    assert faults(room)[-1] is None


def test_a_whisper_between_turns_is_passed_over(room):
    room.send(Call(LILY, COW))
    room.play(roll_call("Lily", "cow"))
    room.send(Call(NOAH, COW))
    room.play(table((0.5, said("your turn", "Lily", -26))))
    assert faults(room) == [None]


def test_a_known_call_is_not_stored_again_and_a_changed_one_is_noticed(room, paths):
    room.teach(LILY, COW)
    room.teach(LILY, COW)
    room.send(Call(LILY, COW))
    room.hears(shout("Noah", "cat"))
    room.service.close()
    assert [attempt.has_changed for attempt in room.received(Attempt)] == [False, False, True]
    assert len(VoiceStore(paths.voices).load().takes) == 2


def test_a_roll_call_goes_with_a_guest_who_then_picks_a_picture(room):
    guest, lily = Player("Red", seat=1, guest=True), Player("Lily", seat=1, profile="a1")
    room.send(Call(guest, COW))
    room.play(roll_call("Lily", "cow"))
    room.send(Rename(guest.voice, lily.voice))
    assert (room.status.knows_seats([lily]), room.status.taught_animals([lily])) == (True, {COW})


def test_what_a_duel_taught_is_kept_without_sound_and_is_forgotten_with_the_voice(room, paths):
    store = VoiceStore(paths.voices)
    call_the_roll(room)
    room.send(GAME)
    duel(room)
    room.send(Forget("Noah"))
    room.service.close()
    assert [(one.animal, one.is_shout) for one in store.learnt("Lily")] == [(COW, True)]
    assert len(store.load().takes) == 2
    assert list(paths.voices.glob("noah*")) == []


def test_a_duel_can_be_taken_back_from_a_menu(room, paths):
    call_the_roll(room)
    room.send(GAME)
    began = duel(room)
    room.send(None)
    room.send(TakeBack(began - 0.1, began + 2, was_nothing=True))
    room.settle()
    room.service.close()
    assert [one.is_shout for one in VoiceStore(paths.voices).learnt("Lily")] == [False]


@pytest.mark.parametrize("in_the_roll_call", [True, False])
def test_a_dead_microphone_is_named_and_the_others_carry_on(room, in_the_roll_call):
    def dead(sound):
        return sound * np.float32([1, 1, 0, 1])

    call_the_roll(room, dead if in_the_roll_call else np.copy)
    room.send(GAME)
    duel(room, dead)
    assert (faults(room), list(room.status.broken)) == ([None] * 4, [2])
    assert [one.seat for one in room.shouts] == [1, 2]


def test_a_card_that_comes_back_with_its_channels_turned_round_moves_no_win(room):
    call_the_roll(room)
    room.send(GAME)
    room.lose_the_microphone()
    for _ in range(2):
        room.play(table((1, shouted("Lily", "cow", turned=72)), after_s=2.5))
    assert 2 not in [one.seat for one in room.shouts if not one.unsure]
    assert room.status.seats.moved == {1, 2}
