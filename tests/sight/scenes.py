"""Still scenes of a drawn pack on a plain table, which are quick to make."""

from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np

from referee.sight import deck_file
from tests.sight.drawn import drawn_pack
from tests.sight.filmed_game import jpeg
from tests.sight.studio import Conditions, Studio, turned

SAMPLE = Path(__file__).parent.parent / "samples" / "deck-1.zip"
SMALL_PICTURES = Conditions(size=(960, 720))


@cache
def pack():
    return drawn_pack(4)


@cache
def studio(cloth="plain"):
    return Studio(replace(SMALL_PICTURES, cloth=cloth), seed=1)


@cache
def deck():
    """The sample was learnt from this pack."""
    return deck_file.read(SAMPLE)


def place_of(seat, players=5):
    return turned(np.array([0, 170.0]), 360 * (seat - 1) / players)


def card(name, place, angle=0):
    return studio().card(pack().played[name][0], np.asarray(place, float), angle)


def hand(place, angle=0):
    return studio().arm(0, np.asarray(place, float) - turned(np.array([0, 45]), angle), angle)


def row(names, down=0):
    """None leaves a gap."""
    return [card(name, (72 * n - 216, down)) for n, name in enumerate(names) if name]


def piles(*tops):
    """A seat with no pile has None."""
    return [
        card(top, place_of(seat, len(tops)), 360 * seat / len(tops) + ord(top[0]) % 7 * 5)
        for seat, top in enumerate(tops, 1)
        if top
    ]


def picture(sprites=()):
    return studio().picture(studio().laid(sprites))


def scene(sprites=(), brightness=1):
    """A few frames, which differ by their noise."""
    top = studio().laid(sprites)
    return [jpeg((studio().picture(top) * brightness).astype(np.uint8)) for _ in range(3)]
