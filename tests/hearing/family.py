"""A synthetic family who have taught the box, and a way to play sound to it."""

import functools

import numpy as np

from referee.hearing.listener import Listener
from referee.hearing.sound import RATE
from referee.hearing.takes import cut_take
from referee.hearing.voices import Take, learn
from tests.hearing.spoken import FAMILY, Animal, room, shout

IN_PLAY = [Animal.COW, Animal.CHICK, Animal.CAT, Animal.PIG]


@functools.cache
def takes(players=tuple(FAMILY), animals=tuple(IN_PLAY)):
    return [
        Take(player, animal, cut_take(room((0.3, shout(player, animal, number)))))
        for player in players
        for animal in animals
        for number in range(3)
    ]


@functools.cache
def voices(*which):
    return learn(takes(*which))


def listener(*which, recogniser=None, players=None):
    made = Listener(voices(*which), recogniser)
    made.expect(IN_PLAY, players)
    return made


def hear(sound, by=None, block=320):
    by = by or listener()
    starts = range(0, len(sound), block)
    heard = [one for n in starts for one in by.feed(sound[n : n + block], n / RATE)]
    return heard + by.finish()


def named(heard):
    return [(one.animal, "unsure" if one.unsure else one.player) for one in heard]


def slap():
    noise = np.random.default_rng(2).normal(size=RATE // 10)
    return (0.3 * noise * np.exp(-np.arange(len(noise)) / 130)).astype(np.float32)


def echoing(samples):
    """As heard across a room that rings for 0.4 s."""
    ticks = np.arange(RATE // 3)
    response = np.random.default_rng(3).normal(size=len(ticks)) * 1e-3 ** (ticks / RATE / 0.4)
    response *= 0.7 / np.linalg.norm(response)
    response[0] = 0.7
    return np.convolve(samples, response).astype(np.float32)
