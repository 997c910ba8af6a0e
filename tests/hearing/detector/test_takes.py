import numpy as np
import pytest

from referee.hearing.detector.catcher import ShoutCatcher
from referee.hearing.detector.sound import RATE
from referee.hearing.detector.takes import BadTake, TakeFault, cut_take, cut_takes, find_shout
from tests.hearing.spoken import room, shout, spoken


def noise(seconds, size):
    return np.random.default_rng(0).normal(0, size, round(seconds * RATE)).astype(np.float32)


def slap():
    return noise(0.1, 0.3) * np.exp(-np.arange(RATE // 10, dtype=np.float32) / 130)


def test_a_take_begins_with_the_shout_and_not_with_a_knock_before_it():
    moo = shout("Noah", "cow")
    start, end = find_shout(room((0.5, slap()), (1, moo)))
    assert (start, end) == pytest.approx((RATE, RATE + len(moo)), abs=0.02 * RATE)


@pytest.mark.parametrize(("lead_s", "seconds"), [(0.1, 0.005), (0.6, 0.6)])
def test_a_smack_of_the_lips_or_a_long_breath_is_not_the_start(lead_s, seconds):
    start, _ = find_shout(room((1 - lead_s, noise(seconds, 0.012)), (1, shout("Noah", "cow"))))
    assert start == pytest.approx(RATE, abs=0.03 * RATE)


def test_a_long_soft_hum_is_the_start_of_a_moo():
    hum = 0.02 * np.sin(2 * np.pi * 180 * np.arange(round(0.6 * RATE)) / RATE)
    start, _ = find_shout(room((0.4, hum), (1, shout("Noah", "cow"))))
    assert start == pytest.approx(0.4 * RATE, abs=0.02 * RATE)


def test_a_pause_inside_a_shout_does_not_end_it():
    woof = shout("Noah", "pig")
    start, end = find_shout(room((0.5, woof), (0.8 + len(woof) / RATE, woof)))
    assert end - start == pytest.approx(2 * len(woof) + 0.3 * RATE, abs=0.03 * RATE)


@pytest.mark.parametrize(
    ("recording", "kind"),
    [
        (lambda: np.zeros(RATE, np.float32), TakeFault.SILENT),
        (lambda: noise(3, 0.01), TakeFault.STEADY_NOISE),
        (lambda: room((0.5, noise(0.02, 0.3))), TakeFault.TOO_SHORT),
        (lambda: room((0.5, shout("Lily", "cow") * 200)).clip(-1, 1), TakeFault.CLIPPED),
        (lambda: np.full(RATE, np.nan, np.float32), TakeFault.DAMAGED),
    ],
)
def test_a_bad_take_is_refused_with_its_kind_of_fault(recording, kind):
    with pytest.raises(BadTake) as refusal:
        cut_take(recording())
    assert refusal.value.kind is kind


def pop(fade_s):
    """A microphone being switched on, or bumped."""
    times = np.arange(RATE // 2) / RATE
    thump = np.cos(2 * np.pi * 25 * times) + noise(0.5, 0.3)
    return (0.7 * thump * np.exp(-times / fade_s)).astype(np.float32)


@pytest.mark.parametrize("fade_s", [0.02, 0.05])
@pytest.mark.parametrize("at", [0, 0.3, 1.6])
def test_a_pop_before_or_after_the_shout_is_left_out(at, fade_s):
    moo = (0.8, 0.5 * shout("Noah", "cow"))
    clean, take = cut_take(room(moo)), cut_take(room((at, pop(fade_s)), moo))
    assert len(take) == pytest.approx(len(clean), abs=0.03 * RATE)
    assert np.abs(take).max() == pytest.approx(np.abs(clean).max(), rel=0.1)


@pytest.mark.parametrize("hertz", [50, 59.93])
def test_mains_buzz_is_taken_out_of_a_take(hertz):
    sound = room((0.5, shout("Lily", "sheep")))
    cycles = 2 * np.pi * hertz * np.arange(len(sound)) / RATE
    buzz = sum(0.02 / n * np.sin(n * cycles) for n in range(1, 30)).astype(np.float32)
    clean, take = cut_take(sound), cut_take(sound + buzz)
    assert len(take) == pytest.approx(len(clean), abs=0.02 * RATE)
    assert take[:800].std() < buzz.std() / 10


def test_each_shout_in_a_recording_is_cut_by_itself():
    shouts = [shout("Lily", "cat", n) for n in range(3)]
    takes = cut_takes(room(*((1 + 1.5 * n, one) for n, one in enumerate(shouts))))
    lengths = sorted(np.ptp(find_shout(take)) for take in takes)
    assert lengths == pytest.approx(sorted(map(len, shouts)), abs=0.03 * RATE)


@pytest.mark.parametrize(("word_at", "gain"), [(0.3, 0.8), (0.3, 0.1), (3.5, 0.4)])
def test_a_word_before_or_after_the_shout_is_not_the_take(word_at, gain):
    moo = (2, shout("Noah", "cow"))
    take = cut_take(room((word_at, gain * spoken("all right then")), moo))
    assert len(take) == pytest.approx(len(cut_take(room(moo))), abs=0.02 * RATE)


def test_three_shouts_with_a_breath_between_are_three_takes_and_a_knock_is_none():
    shouts = [(1 + 1.5 * n, shout("Lily", "cat", n)) for n in range(3)]
    sound, catcher = room(*shouts, (6, noise(0.02, 0.3))), ShoutCatcher()
    caught = [
        take[:, 0]
        for block in np.array_split(sound, 300)
        for take in catcher.feed(block[:, None], [0])
    ]
    lengths = [np.ptp(find_shout(take)) for take in caught]
    assert lengths == pytest.approx([len(samples) for _, samples in shouts], abs=0.03 * RATE)
