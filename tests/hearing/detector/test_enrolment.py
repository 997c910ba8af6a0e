import msgspec
import numpy as np
import pytest

from referee.hearing.detector.catcher import ShoutCatcher
from referee.hearing.detector.direction.signature import Signature, too_alike, typical
from referee.hearing.detector.enrolment import bearing_of, enrol, has_a_voice
from referee.hearing.detector.sound import RATE
from referee.hearing.detector.takes import BadTake, TakeFault
from referee.hearing.roll_call import LIVE_CLARITY
from tests.hearing.table import (
    PAIR,
    SEATS,
    SQUARE,
    arriving,
    enrolled,
    levelled,
    roll_call,
    shouted,
    slap,
    table,
)


def signature_of(sound):
    return enrol(sound).bearing.signature


def signatures():
    return {player: enrolled(player, SEATS[player][2])[1] for player in SEATS}


def caught(sound, block=320):
    catcher, starts = ShoutCatcher(), range(0, len(sound), block)
    return [one for n in starts for one in catcher.feed(sound[n : n + block], [0, 1, 2, 3])]


@pytest.mark.parametrize("player", SEATS)
def test_a_signature_holds_the_true_delays_to_a_sixth_of_a_sample(player):
    angle = np.radians(SEATS[player][0])
    true_us = -SQUARE @ [np.cos(angle), np.sin(angle)] / 343e-6
    assert signatures()[player].delays_us == pytest.approx(true_us, abs=10)


def test_a_tight_cut_and_a_loose_one_with_a_slap_in_it_give_the_same_seat():
    moo = shouted("Noah", "cow", take=0)
    tight = signature_of(moo[: RATE // 4])
    loose = signature_of(table((1, arriving(levelled(slap(), -8), 200)), (4, moo), after_s=5))
    assert tight.apart_us(loose) < 15
    assert tight.level_db == pytest.approx(loose.level_db, abs=1)


def test_a_signature_survives_being_stored_and_a_damaged_one_is_refused():
    stored = msgspec.json.encode(signatures())
    assert msgspec.json.decode(stored, type=dict[str, Signature]) == signatures()
    with pytest.raises(msgspec.ValidationError, match="for each microphone"):
        msgspec.json.decode(b'{"delays_us":[0,1],"gains_db":[0],"level_db":-20}', type=Signature)


@pytest.mark.parametrize("block", [160, 1000, 10 * RATE])
def test_shouts_are_caught_live_one_after_another(block):
    sound = table((0.5, shouted("Lily", "chick")), (3, shouted("Max", "pig")))
    lily, max_ = map(signature_of, caught(sound, block))
    assert lily.apart_us(signatures()["Lily"]) < 15
    assert max_.apart_us(signatures()["Max"]) < 15


def test_shouts_far_below_full_scale_are_caught_over_a_quiet_floor():
    [faint] = caught(table((0.5, shouted("Lily", "chick"))) * 0.006)
    assert signature_of(faint).apart_us(signatures()["Lily"]) < 15


HUM = arriving(np.random.default_rng(0).normal(0, 0.01, 3 * RATE), 10)[RATE // 2 : -RATE // 2]


@pytest.mark.parametrize(
    ("sound", "fault"),
    [
        (lambda: table((0.5, shouted("Noah", "cow", 50))).clip(-1, 1), "CLIPPED"),
        (lambda: np.zeros((RATE, 4), np.float32), "SILENT"),
        (lambda: HUM, "STEADY_NOISE"),
        (lambda: np.zeros((1, 4), np.float32), "TOO_SHORT"),
    ],
)
def test_a_bad_shout_says_why(sound, fault):
    with pytest.raises(BadTake) as refusal:
        enrol(sound())
    assert refusal.value.kind is TakeFault[fault]


def test_a_sound_from_everywhere_at_once_has_no_clear_bearing():
    noise = table((0.5, np.random.default_rng(0).normal(0, 0.05, (RATE // 2, 4))))
    assert bearing_of(noise).clarity < LIVE_CLARITY < bearing_of(roll_call("Noah")).clarity


def test_a_slap_has_no_voice_in_it():
    assert has_a_voice(enrol(roll_call("Noah")).take)
    assert not has_a_voice(table((0.1, arriving(levelled(slap()), 10)))[:, 0])


def test_one_shout_from_under_the_table_does_not_move_a_seat():
    shouts = [signature_of(table((0.4, shouted("Noah", "cow", turned=by)))) for by in (0, 90, 2)]
    assert typical(shouts).apart_us(signatures()["Noah"]) < 10


def test_a_child_on_a_lap_cannot_be_told_from_the_parent():
    on_a_lap = signature_of(table((0.4, shouted("Noah", "dog", turned=4))))
    assert too_alike(signatures()) == []
    assert too_alike({**signatures(), "Tom": on_a_lap}) == [("Noah", "Tom")]


def test_a_pair_cannot_tell_front_from_back():
    seats = {player: signature_of(roll_call(player, None, PAIR)) for player in ("Lily", "Noah")}
    seats["Tom"] = signature_of(table((0.4, shouted("Noah", "dog", turned=-164, microphones=PAIR))))
    assert too_alike(seats) == [("Noah", "Tom")]
