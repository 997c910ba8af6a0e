"""A family round a table with an array on it: synthetic voices, in a room with a few echoes."""

import functools

import numpy as np

from referee.hearing.direction.listener import ArrayListener
from referee.hearing.direction.roll_call import signature_of
from referee.hearing.sound import RATE
from tests.hearing.spoken import shout

SQUARE = 0.033 * np.array([[1, 1], [-1, 1], [-1, -1], [1, -1]])
PAIR = np.array([[0.029, 0], [-0.029, 0]])
# Each player's bearing in degrees, voice and animal. Two pairs share a voice.
SEATS = {
    "Lily": (10, "Lily", "chick"),
    "Noah": (82, "Noah", "cow"),
    "Zoë": (154, "Mia", "cat"),
    "Max": (226, "Noah", "pig"),
    "Ivy": (298, "Lily", "duck"),
}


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


def roll_call(player, microphones=SQUARE):
    return table((0.4, shouted(player, SEATS[player][2], microphones=microphones, take=0)))


@functools.cache
def signatures():
    return {player: signature_of(roll_call(player)) for player in SEATS}


def hear(sound, by=None, block=320, start=0.0):
    by = by or ArrayListener(signatures())
    starts = range(0, len(sound), block)
    heard = [one for n in starts for one in by.feed(sound[n : n + block], start + n / RATE)]
    return heard + by.finish()
