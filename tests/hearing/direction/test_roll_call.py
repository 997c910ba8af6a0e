import msgspec
import numpy as np
import pytest

from referee.hearing.direction.roll_call import BadShout, RollCallCatcher, signature_of
from referee.hearing.direction.signature import Signature, too_alike
from referee.hearing.sound import RATE
from tests.hearing.direction.table import (
    PAIR,
    SEATS,
    SQUARE,
    arriving,
    levelled,
    roll_call,
    shouted,
    signatures,
    slap,
    table,
)


def caught(sound, block=320):
    catcher = RollCallCatcher()
    starts = range(0, len(sound), block)
    return [one for n in starts for one in catcher.feed(sound[n : n + block], n / RATE)]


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
    with pytest.raises(msgspec.ValidationError, match="two or more microphones"):
        msgspec.json.decode(b'{"delays_us":[0,1],"gains_db":[0],"level_db":-20}', type=Signature)


@pytest.mark.parametrize("block", [160, 1000, 10 * RATE])
def test_shouts_are_caught_live_one_after_another(block):
    lily, max_ = caught(table((0.5, shouted("Lily", "chick")), (3, shouted("Max", "pig"))), block)
    assert lily.apart_us(signatures()["Lily"]) < 15
    assert max_.apart_us(signatures()["Max"]) < 15


def test_a_bad_shout_says_why():
    noise = np.random.default_rng(0).normal(0, 0.05, (RATE // 2, 4))
    droning = np.concatenate([shouted("Noah", "cow")[: RATE // 4]] * 14)
    assert caught(table((0.5, arriving(levelled(slap()), 10)))) == [BadShout.TOO_SHORT]
    assert caught(table((0.5, noise))) == [BadShout.UNCLEAR]
    assert caught(table((0.5, droning))) == [BadShout.TOO_LONG]
    assert caught(table((0.5, shouted("Noah", "cow", 50))).clip(-1, 1)) == [BadShout.TOO_LOUD]


def test_silence_and_a_steady_hum_are_no_roll_call():
    hum = arriving(np.random.default_rng(0).normal(0, 0.01, 3 * RATE), 10)[RATE // 2 : -RATE // 2]
    assert signature_of(np.zeros((RATE, 4), np.float32)) is BadShout.SILENT
    assert signature_of(hum) is BadShout.SILENT
    assert signature_of(np.zeros((0, 4), np.float32)) is BadShout.TOO_SHORT


def test_a_child_on_a_lap_cannot_be_told_from_the_parent():
    on_a_lap = signature_of(table((0.4, shouted("Noah", "dog", turned=4))))
    assert too_alike(signatures()) == []
    assert too_alike({**signatures(), "Tom": on_a_lap}) == [("Noah", "Tom")]


def test_a_pair_cannot_tell_front_from_back():
    seats = {player: signature_of(roll_call(player, PAIR)) for player in ("Lily", "Noah")}
    seats["Tom"] = signature_of(table((0.4, shouted("Noah", "dog", turned=-164, microphones=PAIR))))
    assert too_alike(seats) == [("Noah", "Tom")]
