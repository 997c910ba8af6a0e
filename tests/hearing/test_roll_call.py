"""The roll call, as the real hearing service hears it."""

import numpy as np
import pytest

from referee.hearing.messages import (
    Attempt,
    Confirm,
    Cue,
    Forget,
    HearShouts,
    KeepTakes,
    Rename,
    ShoutFault,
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
            room.send(Cue(player, animal))
            room.play(damage(roll_call(player.name, animal)))
        room.send(KeepTakes(player, (CHICK, COW)))


def duel(room, damage=np.copy):
    sound = table((1, shouted("Lily", "cow")), (1.4, shouted("Noah", "chick")), after_s=1.2)
    return room.play(damage(sound)) + 1


def test_a_round_of_the_animals_gives_the_seats_and_the_voices_together(room):
    call_the_roll(room)
    room.send(GAME)
    duel(room)
    assert (room.status.can_place(GAME), room.status.has_every_take(GAME)) == (True, True)
    assert [(one.seat, one.animal) for one in room.shouts] == [(1, COW), (2, CHICK)]


def test_the_prompt_is_no_take_and_a_clipped_shout_is_asked_for_again(room):
    room.send(Cue(LILY, COW))
    room.service.playback(spoken("Lily, the cow"), RATE, room.now + 0.5)
    room.hears(spoken("Lily, the cow"))
    room.hears(np.clip(shout("Lily", "cow") * 200, -1, 1))
    room.hears(shout("Lily", "cow"))
    assert faults(room) == [ShoutFault.CLIPPED, None]


def test_a_moo_for_the_chick_is_asked_for_again_and_taken_if_it_is_meant(room):
    room.teach(LILY, COW)
    room.send(Cue(LILY, CHICK, among=(CHICK, COW)))
    room.hears(shout("Lily", "cow", 1))
    assert room.received(Attempt)[-1] == Attempt(3, ShoutFault.ALIKE, COW)
    room.hears(shout("Lily", "cow", 2))
    assert faults(room)[-1] is None


def test_a_child_far_quieter_than_the_last_is_asked_for_louder_and_then_taken_as_she_is(room):
    room.send(Cue(NOAH, COW))
    room.play(roll_call("Noah", "cow"))
    room.send(Cue(LILY, COW))
    for take in range(2):
        room.play(table((0.5, shouted("Lily", "cow", -25, take=take))))
    assert faults(room) == [None, ShoutFault.QUIET, None]


def test_a_whisper_between_turns_is_no_take(room):
    room.send(Cue(LILY, COW))
    room.play(roll_call("Lily", "cow"))
    room.send(Cue(NOAH, COW))
    room.play(table((0.5, said("your turn", "Lily", -26))))
    assert faults(room) == [None, ShoutFault.QUIET]


def test_sentences_are_never_taken_for_a_shout(room):
    room.send(Cue(LILY, COW))
    for sentence in (
        "shall we have our supper now or after this game",
        "I think that we had better finish the round first",
        "well somebody go and tell your father to come in",
    ):
        room.play(table((0.5, said(sentence, "Lily"))))
    assert faults(room) == [ShoutFault.TOO_LONG] * 3


def test_nothing_is_stored_of_a_shout_that_is_not_kept(room, paths):
    for player in (LILY, NOAH):
        room.send(Cue(player, COW))
        room.play(roll_call(player.name, "cow"))
    room.send(KeepTakes(NOAH, ()))
    room.send(None)
    room.service.close()
    assert faults(room) == [None, None]
    assert (list(paths.voices.glob("*")), room.status.placed([LILY, NOAH])) == ([], [])


def test_a_known_call_that_only_shows_the_seat_is_not_stored_and_a_changed_one_is(room, paths):
    room.teach(LILY, COW)
    for voice, animal in [("Lily", "cow"), ("Noah", "cat")]:
        room.send(Cue(LILY, COW, for_the_seat=True))
        room.hears(shout(voice, animal))
        room.send(KeepTakes(LILY, (COW,)))
    room.service.close()
    assert [attempt.has_changed for attempt in room.received(Attempt)] == [False, False, True]
    assert len(VoiceStore(paths.voices).load().takes) == 2


def test_a_roll_call_goes_with_a_guest_who_then_picks_a_picture(room):
    guest, lily = Player("Red", seat=1, guest=True), Player("Lily", seat=1, profile="a1")
    room.send(Cue(guest, COW))
    room.play(roll_call("Lily", "cow"))
    room.send(KeepTakes(guest, (COW,)))
    room.send(Rename(guest.voice, lily.voice))
    assert (room.status.placed([lily]), room.status.taught_animals([lily])) == ([lily], {COW})


def test_what_a_duel_taught_is_kept_once_it_stands_and_is_forgotten_with_the_voice(room, paths):
    store = VoiceStore(paths.voices)
    call_the_roll(room)
    room.send(GAME)
    duel(room)
    duel(room)
    room.send(Confirm(0, {one.at: one.animal for one in room.shouts[:2]}))
    room.send(Forget("Noah"))
    room.service.close()
    [example] = store.learnt("Lily").examples
    assert (example.animal, example.frames.shape) == (COW, (29, 65))
    assert list(paths.voices.glob("noah*")) == []


def test_a_duel_can_be_undone_after_a_pause_so_long_that_the_microphone_went_off(room, paths):
    call_the_roll(room)
    room.send(GAME)
    duel(room)
    room.send(Confirm(0, {one.at: one.animal for one in room.shouts}))
    room.send(None)
    room.lose_the_microphone()
    room.send(Confirm(0, {}))
    room.service.close()
    assert VoiceStore(paths.voices).learnt("Lily").examples == ()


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
