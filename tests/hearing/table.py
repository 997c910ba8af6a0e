"""A family round a table with microphones on it: synthetic voices, in a room with a few echoes."""

import functools

import numpy as np
import soxr

from referee.hearing.detector.detector import REOPENED, Detector
from referee.hearing.detector.direction.signature import typical
from referee.hearing.detector.enrolment import enrol
from referee.hearing.detector.health import ChannelWatch
from referee.hearing.detector.in_play import InPlay
from referee.hearing.detector.sound import RATE
from referee.hearing.detector.voices import Voice, example_of
from referee.rules.animals import Animal
from tests.hearing.spoken import shout, spoken

SQUARE = 0.023 * np.array([[1, 1], [-1, 1], [-1, -1], [1, -1]])
PAIR = np.array([[0.029, 0], [-0.029, 0]])
MICROPHONES = {"square": SQUARE, "pair": PAIR, "one": np.zeros((1, 2))}
# Each player's bearing in degrees, voice and animal. Two pairs share a voice.
SEATS = {
    "Lily": (10, "Lily", "chick"),
    "Noah": (82, "Noah", "cow"),
    "Zoë": (154, "Zoë", "cat"),
    "Max": (226, "Noah", "pig"),
    "Ivy": (298, "Lily", "duck"),
}
THREE = ("Lily", "Noah", "Zoë")


def arriving(samples, degrees, microphones=SQUARE):
    """[frames, channels] of a sound from that bearing, followed by its echoes."""
    rng = np.random.default_rng(round(degrees) % 360)
    late = np.append(0, rng.uniform(0.006, 0.2, 40))
    gains = np.append(1, 0.2 * rng.choice([-1, 1], 40) * 1e-3 ** (late[1:] / 0.4))
    angles = np.append(np.radians(degrees), rng.uniform(0, 2 * np.pi, 40))
    delays = late + 0.001 - microphones @ [np.cos(angles), np.sin(angles)] / 343
    ticks = np.arange(RATE // 4)
    responses = gains @ np.sinc(ticks - RATE * delays[..., None])
    length = len(samples) + len(ticks)
    heard = np.fft.irfft(np.fft.rfft(samples, length) * np.fft.rfft(responses, length), length)
    return heard.T.astype(np.float32)


def levelled(samples, decibels=0):
    """Its loudest tenth of a second is so far from a roll-call shout's."""
    loudest = np.convolve(samples**2, np.ones(RATE // 10) / (RATE // 10)).max()
    return samples * 0.05 * 10 ** (decibels / 20) / np.sqrt(loudest)


def shouted(player, animal, decibels=0, turned=0, microphones=SQUARE, take=3):
    degrees, voice, _ = SEATS[player]
    return arriving(levelled(shout(voice, animal, take), decibels), degrees + turned, microphones)


def slap():
    return np.random.default_rng(2).normal(size=RATE // 10) * np.exp(-np.arange(RATE // 10) / 130)


def table(*sounds, after_s=0.8):
    """A quiet room in which each (second, block) is heard."""
    length = max(round(at * RATE) + len(block) for at, block in sounds) + round(after_s * RATE)
    mix = np.random.default_rng(1).normal(0, 2e-4, (length, sounds[0][1].shape[1]))
    for at, block in sounds:
        mix[round(at * RATE) :][: len(block)] += block
    return mix.astype(np.float32)


def said(words, player, decibels=0, microphones=SQUARE, take=0):
    degrees, voice, _ = SEATS[player]
    return arriving(levelled(spoken(words, voice, take), decibels), degrees, microphones)


def duel(gap=0.2, first_db=0, at=1.0, microphones="square"):
    """Lily beats Noah."""
    places = MICROPHONES[microphones]
    first = shouted("Lily", "cow", first_db, microphones=places)
    return [(at, first), (at + gap, shouted("Noah", "chick", microphones=places))]


def through_the_speaker(samples, microphones, decibels=3):
    """Strained, from Lily's direction, and played by a clock that is 50 parts in a million fast."""
    strained = soxr.resample(np.tanh(2 * samples) / 2, RATE * 1.00005, RATE)
    return arriving(levelled(strained, decibels), SEATS["Lily"][0], MICROPHONES[microphones])


def roll_call(player, animal=None, microphones=SQUARE):
    animal = animal or SEATS[player][2]
    return table((0.4, shouted(player, animal, microphones=microphones, take=0)))


@functools.cache
def enrolled(player, animal, microphones="square"):
    one = enrol(roll_call(player, animal, MICROPHONES[microphones]))
    return example_of(one.take, Animal(animal)), one.bearing.signature


def family(players=tuple(SEATS), microphones="square"):
    """Their voices and seats, and the animals in play, after a whole roll call."""
    animals = tuple(Animal(SEATS[player][2]) for player in players)
    given = {who: [enrolled(who, animal, microphones) for animal in animals] for who in players}
    voices = {who: Voice(tuple(example for example, _ in given[who])) for who in players}
    return (
        voices,
        InPlay(animals),
        {who: typical([seat for _, seat in given[who]]) for who in given},
    )


def detector(players=tuple(SEATS), microphones="square", **options):
    return Detector(*family(players, microphones), **options)


def hear(sound, by=None, block=320, start=0.0):
    by, watch, heard = by or detector(), ChannelWatch(sound.shape[1]), []
    for n in range(0, len(sound), block):
        heard += by.feed(sound[n : n + block], start + n / RATE, watch.feed(sound[n : n + block]))
    return heard + by.finish()


def moved_after_a_turn(late_s, decibels=0):
    """A box that has just started hears a duel, is turned by a seat, and hears three calls."""
    by = detector(doubt=REOPENED)
    before = [(1, shouted("Zoë", "pig")), (1.25, shouted("Noah", "duck"))]
    after = [
        (6 + late_s + 2.6 * n, shouted(one, "cow", decibels, turned=72))
        for n, one in enumerate(["Noah", "Zoë", "Noah"])
    ]
    hear(table(*before, *after), by)
    return by.moved


def who(heard):
    return ["unsure" if one.unsure else one.player for one in heard]
